/*
 * Fixed-base multiplication with a table for every digit, so with no doublings, from the lowest digit up.
 *
 * That order is what lets the additions be dedicated, where a comb's must be complete. Before digit j the sum is [s]G
 * for an odd s below 32^j in size, and the addend is [d 32^j]G. So s + d 32^j and s - d 32^j are odd and below 32^(j+1)
 * in size, which is less than r for all but the last digit. That one is complete.
 */
#pragma once

#define PACKED_ELEMENTS 2

#include "base/once.h"
#include "engine/shared/odd_digits.h"
#include "engine/shared/packed_table.h"
#include "engine/weierstrass/multiples.h"

_Static_assert(ODD_MULTIPLES == ROW_ENTRIES, "a row holds one digit's multiples");

static NEVER_INLINE void fixed_base_build(packed_row *rows, const job *work, const group *g) {
  const size_t mark = work->memory->used;
  affine *table = TAKE(work->memory, affine, ODD_MULTIPLES);
  fe *ratios = TAKE(work->memory, fe, ODD_MULTIPLES);
  point power;
  generator_load(&power, g);
  for (unsigned place = 0; place < DIGITS_OF(g->curve->r.bits); place++) {
    affine_multiples(table, ratios, ODD_MULTIPLES, &power, work, g);
    NOT_UNROLLED for (unsigned i = 0; i < ODD_MULTIPLES; i++) packed_write(&rows[place], i, table[i].at, 0);
    point_double_times(&power, DIGIT_BITS, &g->k.at[0], g);
  }
  work->memory->used = mark; /* The table is public: this scratch needs no wiping. */
}

static inline void fixed_base(point *out, const packed_row *rows, const odd_scalars *k, const group *g) {
  running_sum sum;
  NOT_UNROLLED for (unsigned place = 0; place < k->digits; place++) {
    const odd_digit d = odd_digit_at(k, place);
    affine entry;
    packed_read(entry.at, &rows[place], d.index);
    if (place == 0) {
      sum = (running_sum){{entry.at[0], entry.at[1], g->one, g->one}};
      fe_negate_if(&sum.at[1], d.negative, g);
    } else if (place + 1 < k->digits) {
      running_sum_add(&sum, &entry, digit_mask(d.negative), g->f.data);
    } else {
      running_sum_end(out, &sum, g->f.data);
      point_add_affine_complete(out, &entry, &g->k, digit_mask(d.negative), g->f.data);
    }
  }
}

uint32_t JOIN(ENGINE, fixed_base)(const job *work) {
  static packed_row tables[CURVE_SLOTS][DIGITS_OF(LONGEST_ORDER_BITS)];
  static once built[CURVE_SLOTS];
  group g;
  group_open(&g, work->curve);
  if (once_begin(&built[work->slot])) {
    fixed_base_build(tables[work->slot], work, &g);
    once_end(&built[work->slot]);
  }
  for (size_t i = 0; i < work->count; i += BATCH) {
    odd_scalars k;
    point sum;
    odd_scalars_load(&k, work->scalars + i, work->count - i, &work->curve->r);
    fixed_base(&sum, tables[work->slot], &k, &g);
    point_store(work->out + i, work->count - i, &sum, &g);
  }
  return ENGINE_BIT;
}
