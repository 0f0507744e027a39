/*
 * Variable-base multiplication where the addition law is not complete: Bos, Costello, Longa and Naehrig, algorithm 1.
 *
 * The point has order r and the scalar is below r. Doubling has no exception, and the dedicated addition has one
 * only when its two points are equal (Hisil et al., corollary 1). No dedicated addition here meets that case, which is
 * their proposition 3:
 *   - The table adds 2P to odd multiples of P, all far below r.
 *   - The first digit is added to the identity, and a digit is never zero.
 *   - Every later digit d has |d| < 2^w, and is added to [m]P for a positive multiple m of 2^w. Until the last digit
 *     m is at most r/2^w + 2^w, so m - d lies strictly between 0 and r.
 * At the last digit m - d can be r, so that addition is the unified one, which has no exception in the subgroup.
 */
#pragma once

#include "engine/edwards/points.h"
#include "engine/shared/odd_digits.h"
#include "engine/shared/table.h"

/* Algorithm 5: P, 3P, 5P, ... */
static inline void window_table(dedicated table[ODD_MULTIPLES], const extended *points, size_t count) {
  point p, twice;
  dedicated step;
  point_load(&p, points, count);
  twice = p;
  point_double(&twice);
  point_to_dedicated(&step, &twice);
  NOT_UNROLLED for (unsigned i = 0; i < ODD_MULTIPLES; i++) {
    if (i > 0) point_add_dedicated(&p, &step);
    point_to_dedicated(&table[i], &p);
  }
}

static inline void window(extended *out, const extended *points, const number *scalars, size_t count) {
  static const extended unifier = {.at = {{{1}}, {{1}}, {{1}}, EDWARDS_D}};
  dedicated table[ODD_MULTIPLES], entry;
  window_table(table, points, count);

  odd_scalars k;
  odd_scalars_load(&k, scalars, count, &ORDER_MODULUS);
  point sum;
  point_load(&sum, &IDENTITY, 1);
  NOT_UNROLLED for (unsigned index = DIGITS_OF(ORDER_BITS); index-- > 0;) {
    const odd_digit d = odd_digit_at(&k, index);
    table_read(&entry, table, sizeof(dedicated), ODD_MULTIPLES, d.index);
    const word sign = digit_mask(d.negative);
    if (index > 0) {
      point_add_signed_dedicated_xyz(&sum, &entry, sign);
      point_double_times(&sum, DIGIT_BITS);
    } else {
      fe constant;
      cached last;
      formula_constant_load(&constant, &unifier);
      dedicated_to_cached(&last, &entry, &constant);
      point_add_signed_cached(&sum, &last, sign);
    }
  }
  point_store(out, count, &sum, 4);
}
