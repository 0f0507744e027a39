/*
 * Variable-base multiplication on y^2 = x^3 + b, as [u]P + [v]Q for Q = (beta x, y) and odd u and v of half the length.
 * Their fixed windows share the doublings and the table.
 *
 * [m]P + [n]Q is the identity only if m^2 - mn + n^2 = 0 mod r, so only if m = n = 0 or one of them is at least
 * sqrt(r/3) in size. Before the last addition, the sum and the difference of any two addends have an odd multiple of a
 * power of two for m or n, and both are below 2^(GLV_ODD_BITS - 5) + 64, which the generator checks is less than that.
 * The last addition is complete.
 */
#pragma once

#include "engine/weierstrass/window.h"
#include "field/glv.h"

static NEVER_INLINE void odd_parts_load(odd_scalars k[GLV_DIMENSION], const number *scalars, size_t count) {
  static const number parity_changes[GLV_DIMENSION][GLV_DIMENSION] = GLV_PARITY_CHANGES;
  NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
    number parts[GLV_DIMENSION], other;
    glv_decompose(parts, &scalars[item_in_lane(item, count)]);
    NOT_UNROLLED for (unsigned i = 0; i < GLV_DIMENSION; i++) {
      const uint64_t even = mask_from_bit(~parts[i].word[0] & 1);
      NOT_UNROLLED for (unsigned j = 0; j < GLV_DIMENSION; j++) {
        number_select(&other, even, &parity_changes[i][j], &NUMBER_ZERO);
        number_add(&parts[j], &parts[j], &other);
      }
    }
    NOT_UNROLLED for (unsigned j = 0; j < GLV_DIMENSION; j++) {
      const uint64_t negative = number_bits(&parts[j], NUMBER_BITS - 1, 1);
      number_subtract(&other, &NUMBER_ZERO, &parts[j]);
      number_select(&other, mask_from_bit(negative), &other, &parts[j]);
      lane_scalar_set(&k[j].k, item, &other);
      ITEM(k[j].flipped, item) = negative;
      k[j].digits = DIGITS_OF(GLV_ODD_BITS);
    }
  }
}

static NEVER_INLINE void glv_window(point *sum, window_room *room, const number *scalars, size_t count,
                                    const group *g) {
  static const number beta_value = GLV_BETA;
  const word *m = g->f.data;
  isomorphism curve;
  fe beta;
  odd_scalars k[GLV_DIMENSION];
  window_table(room, &curve, sum, g);
  fe_set(&beta, &beta_value, &g->f);
  odd_parts_load(k, scalars, count);

  point last;
  NOT_UNROLLED for (unsigned place = k->digits; place-- > 0;) {
    point *to = place > 0 ? sum : &last;
    affine entry;
    digit negative = window_read(&entry, room, &k[0], place);
    if (place == 0 || place + 1 == k->digits) {
      point_from_entry(to, &entry, negative, g);
    } else {
      point_double_times(sum, DIGIT_BITS - 1, &curve.a, g);
      point_double_add(sum, &entry, digit_mask(negative), m);
    }
    negative = window_read(&entry, room, &k[1], place);
    fe_multiply(&entry.at[0], &entry.at[0], &beta, m);
    point_add_affine(to, &entry, digit_mask(negative), m);
  }
  point_double_times(sum, DIGIT_BITS, &curve.a, g);
  point_add_last(sum, &last, &curve, g);
}
