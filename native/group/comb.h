/* Fixed-base multiplication by the mLSB-set comb: Faz-Hernandez, Longa and Sanchez, algorithms 4 and 5. */
#pragma once

#include "base/once.h"
#include "group/edwards.h"
#include "group/table.h"

#if BATCH == 1
#define NIELS_LIMBS (COUNT_OF(((niels *)0)->at) * FE_LIMBS)

typedef struct {
#if ENGINE_QUAD
  word limb[NIELS_LIMBS];
#else
  cell limb[NIELS_LIMBS];
#endif
} TABLE_ALIGNED comb_entry;

static comb_entry comb_table[COMB_V][COMB_ENTRIES];

static inline void comb_table_write(size_t index, const niels *entry) {
  comb_entry *packed = &comb_table[index / COMB_ENTRIES][index % COMB_ENTRIES];
  NOT_UNROLLED for (unsigned i = 0; i < NIELS_LIMBS; i++) packed->limb[i] = entry->at[i / FE_LIMBS].limb[i % FE_LIMBS];
}

static NEVER_INLINE void comb_table_read(niels *entry, unsigned table, digit index) {
  comb_entry packed;
  table_read(&packed, comb_table[table], sizeof packed, COMB_ENTRIES, index);
  UNROLLED for (unsigned i = 0; i < NIELS_LIMBS; i++) entry->at[i / FE_LIMBS].limb[i % FE_LIMBS] = packed.limb[i];
}
#else
/* Limb by limb: the sixteen candidates fit two registers, and a permutation picks each lane's. */
_Static_assert(COMB_ENTRIES == 16, "lookup_16 reads sixteen cells");
static ALIGNED(64) cell comb_table[COMB_V][3][FE_LIMBS][COMB_ENTRIES];

static inline void comb_table_write(size_t index, const niels *entries) {
  NOT_UNROLLED for (unsigned i = 0; i < 3 * FE_LIMBS; i++) {
    cell *row = comb_table[index / COMB_ENTRIES][i / FE_LIMBS][i % FE_LIMBS] + index % COMB_ENTRIES;
    for (unsigned item = 0; item < BATCH; item++) row[item] = (cell)entries->at[i / FE_LIMBS].limb[i % FE_LIMBS][item];
  }
}

static NEVER_INLINE void comb_table_read(niels *entry, unsigned table, digit index) {
  NOT_UNROLLED for (unsigned k = 0; k < 3; k++) {
    UNROLLED_BY(5) for (unsigned i = 0; i < FE_LIMBS; i++) {
      entry->at[k].limb[i] = lookup_16(comb_table[table][k][i], index);
    }
  }
}
#endif

static NEVER_INLINE void comb_table_build(const extended *points) {
  fe given;
  conversion_load(&given);
  for (size_t i = 0; i < COMB_V * COMB_ENTRIES; i += BATCH) {
    niels entries;
    niels_load(&entries, points + i, BATCH, &given);
    comb_table_write(i, &entries);
  }
}

/*
 * Algorithm 4, for an odd k. Each column gets its sign in bit 0 (set for minus) and its table index above that.
 * The paper's c is the rest of k plus `carry`: a digit of -1 is paid for by adding one above it.
 */
static inline void comb_recode(digit columns[COMB_D], const lane_scalars *k) {
  NOT_UNROLLED for (unsigned i = 0; i < COMB_D - 1; i++) columns[i] = scalar_bit(k, i + 1) ^ 1;
  columns[COMB_D - 1] = (digit){0};
  digit carry = {0};
  NOT_UNROLLED for (unsigned row = 1; row < COMB_W; row++) {
    NOT_UNROLLED for (unsigned i = 0; i < COMB_D; i++) {
      const digit bit = scalar_bit(k, row * COMB_D + i), nonzero = bit ^ carry;
      carry = (bit & carry) | (nonzero & columns[i]);
      columns[i] |= nonzero << row;
    }
  }
}

/* Algorithm 5. An even k becomes r - k, and every sign is flipped to make up for it. */
static inline void comb(extended *out, const number *scalars, size_t count) {
  lane_scalars k;
  digit even = {0}, columns[COMB_D];
  NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
    const number *scalar = &scalars[item_in_lane(item, count)];
    const uint64_t is_even = ~scalar->word[0] & 1;
    number odd;
    number_subtract(&odd, &GROUP_ORDER, scalar);
    number_select(&odd, mask_from_bit(is_even), &odd, scalar);
    lane_scalar_set(&k, item, &odd);
    ITEM(even, item) = is_even;
  }
  comb_recode(columns, &k);

  point sum;
  point_load(&sum, &IDENTITY, 1);
  NOT_UNROLLED for (unsigned i = COMB_E; i-- > 0;) {
    NOT_UNROLLED for (unsigned table = 0; table < COMB_V; table++) {
      const digit column = columns[COMB_E * table + i];
      niels entry;
      comb_table_read(&entry, table, column >> 1);
      point_add_signed_niels(&sum, &entry, digit_mask((column ^ even) & 1));
    }
    if (i > 0) point_double(&sum);
  }
  point_store(out, count, &sum, 4);
}

uint32_t JOIN(ENGINE, comb)(const job *work) {
  static once built;
  if (once_begin(&built)) {
    comb_table_build(work->base_table);
    once_end(&built);
  }
  for (size_t i = 0; i < work->count; i += BATCH) comb(work->out + i, work->scalars + i, work->count - i);
  return ENGINE_BIT;
}
