/*
 * Variable-base multiplication by a fixed window with dedicated formulas (Bos et al., algorithm 1).
 *
 * No addition but the last can meet an exception (their proposition 1). Before it, the sum is [z]P with
 * 0 < z <= k/32 + 1. A step computes Q = [16z']P, then Q + R and (Q + R) + Q, for R = [d]P and an odd d. As 16z' is
 * even, none of 16z' + d, 16z' - d, 32z' + d and d is zero, and each is smaller in size than r. The last is complete.
 */
#pragma once

#include "engine/shared/odd_digits.h"
#include "engine/shared/table.h"
#include "engine/weierstrass/multiples.h"

typedef struct {
  affine table[ODD_MULTIPLES];
  fe ratios[ODD_MULTIPLES];
} window_room;

static inline void window_table(window_room *room, isomorphism *curve, const point *p, const group *g) {
  fe z = g->one;
  odd_multiples(room->table, room->ratios, ODD_MULTIPLES, p, g);
  table_share_z(room->table, room->ratios, ODD_MULTIPLES, &z, g);
  isomorphism_set(curve, &z, g);
}

/* Returns 1 where the entry is to be negated. */
static NEVER_INLINE digit window_read(affine *entry, const window_room *room, const odd_scalars *k, unsigned place) {
  const odd_digit d = odd_digit_at(k, place);
  table_read(entry, room->table, sizeof *entry, ODD_MULTIPLES, d.index);
  return d.negative;
}

static NEVER_INLINE void window(point *sum, window_room *room, const number *scalars, size_t count, const group *g) {
  isomorphism curve;
  odd_scalars k;
  window_table(room, &curve, sum, g);
  odd_scalars_load(&k, scalars, count, &g->curve->r);
  NOT_UNROLLED for (unsigned place = k.digits; place-- > 0;) {
    affine entry;
    const digit negative = window_read(&entry, room, &k, place);
    if (place + 1 == k.digits) {
      point_from_entry(sum, &entry, negative, g);
    } else if (place > 0) {
      point_double_times(sum, DIGIT_BITS - 1, &curve.a, g);
      point_double_add(sum, &entry, digit_mask(negative), g->f.data);
    } else {
      point last;
      point_from_entry(&last, &entry, negative, g);
      point_double_times(sum, DIGIT_BITS, &curve.a, g);
      point_add_last(sum, &last, &curve, g);
    }
  }
}
