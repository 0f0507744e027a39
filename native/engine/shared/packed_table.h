/* Tables that are built once and read at a secret index: rows of sixteen entries, of PACKED_ELEMENTS elements each. */
#pragma once

#include "engine/shared/table.h"

#define ROW_ENTRIES 16
#define ENTRY_LIMBS (PACKED_ELEMENTS * FE_LIMBS)

#if BATCH == 1
typedef struct {
#if ENGINE_QUAD
  word limb[ENTRY_LIMBS];
#else
  cell limb[ENTRY_LIMBS];
#endif
} TABLE_ALIGNED packed_entry;

typedef struct {
  packed_entry entry[ROW_ENTRIES];
} packed_row;

static inline void packed_write(packed_row *row, unsigned index, const fe *entry, unsigned item MAYBE_UNUSED) {
  NOT_UNROLLED for (unsigned i = 0; i < ENTRY_LIMBS; i++) row->entry[index].limb[i] =
      entry[i / FE_LIMBS].limb[i % FE_LIMBS];
}

static NEVER_INLINE void packed_read(fe *entry, const packed_row *row, digit index) {
  packed_entry packed;
  table_read(&packed, row, sizeof packed, ROW_ENTRIES, index);
  UNROLLED for (unsigned i = 0; i < ENTRY_LIMBS; i++) entry[i / FE_LIMBS].limb[i % FE_LIMBS] = packed.limb[i];
}
#else
/* Limb by limb: the sixteen candidates fit two registers, and a permutation picks each lane's. */
typedef struct {
  ALIGNED(64) cell limb[ENTRY_LIMBS][ROW_ENTRIES];
} packed_row;

static inline void packed_write(packed_row *row, unsigned index, const fe *entry, unsigned item) {
  NOT_UNROLLED for (unsigned i = 0; i < ENTRY_LIMBS; i++) row->limb[i][index] =
      (cell)entry[i / FE_LIMBS].limb[i % FE_LIMBS][item];
}

static NEVER_INLINE void packed_read(fe *entry, const packed_row *row, digit index) {
  NOT_UNROLLED for (unsigned k = 0; k < PACKED_ELEMENTS; k++) {
    UNROLLED_BY(5)
    for (unsigned i = 0; i < FE_LIMBS; i++) entry[k].limb[i] = lookup_16(row->limb[k * FE_LIMBS + i], index);
  }
}
#endif
