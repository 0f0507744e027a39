/* Fixed-base multiplication by the mLSB-set comb: Faz-Hernandez, Longa and Sanchez, algorithms 4 and 5. */
#pragma once

#include "base/once.h"
#include "engine/edwards/points.h"
#include "engine/shared/odd_digits.h"
#include "engine/shared/sign_aligned.h"

/* research/engine/dedicated_comb.h has other addends. */
#ifndef COMB_METHOD
#define COMB_METHOD fixed_base
#define PACKED_ELEMENTS (ENGINE_QUAD ? 1 : 3)
#define comb_addend niels
#define comb_addend_load niels_load
#define comb_add point_add_signed_niels
#endif

#include "engine/shared/packed_table.h"

_Static_assert(COMB_ENTRIES == ROW_ENTRIES, "a table is one row");

static packed_row comb_table[BASE_COUNT][COMB_V];

static NEVER_INLINE void comb_table_build(packed_row *rows, const extended *points) {
  fe constant;
  conversion_load(&constant);
  for (size_t i = 0; i < COMB_V * COMB_ENTRIES; i += BATCH) {
    comb_addend entries;
    comb_addend_load(&entries, points + i, BATCH, &constant);
    NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
      packed_write(&rows[i / COMB_ENTRIES], i % COMB_ENTRIES + item, entries.at, item);
    }
  }
}

/* Algorithm 4, for an odd k. Each column gets its sign in bit 0 (set for minus) and its table index above that. */
static inline void comb_recode(digit columns[COMB_D], const lane_scalars *k) {
  digit carry = {0};
  align_signs(columns, COMB_D, k, (digit){0});
  NOT_UNROLLED for (unsigned row = 1; row < COMB_W; row++) carry =
      align_row(columns, COMB_D, row, k, row * COMB_D, carry);
}

/* Algorithm 5. An even k becomes r - k, and every sign is flipped to make up for it. */
static inline void comb(extended *out, const packed_row *rows, const number *scalars, size_t count) {
  odd_scalars k;
  digit columns[COMB_D];
  odd_scalars_load(&k, scalars, count, &ORDER_MODULUS);
  comb_recode(columns, &k.k);

  point sum;
  point_load(&sum, &IDENTITY, 1);
  NOT_UNROLLED for (unsigned i = COMB_E; i-- > 0;) {
    NOT_UNROLLED for (unsigned table = 0; table < COMB_V; table++) {
      const digit column = columns[COMB_E * table + i];
      comb_addend entry;
      packed_read(entry.at, &rows[table], column >> 1);
      comb_add(&sum, &entry, digit_mask((column ^ k.flipped) & 1));
    }
    if (i > 0) point_double(&sum);
  }
  point_store(out, count, &sum, 4);
}

uint32_t JOIN(ENGINE, COMB_METHOD)(const job *work) {
  static once built[BASE_COUNT];
  const unsigned base = base_index(work->base);
  if (once_begin(&built[base])) {
    comb_table_build(comb_table[base], work->base_table);
    once_end(&built[base]);
  }
  for (size_t i = 0; i < work->count; i += BATCH)
    comb(work->out + i, comb_table[base], work->scalars + i, work->count - i);
  return ENGINE_BIT;
}
