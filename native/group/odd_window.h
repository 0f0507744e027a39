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

#include "group/edwards.h"
#include "group/table.h"

/* The paper's w - 1. Lanes pay more to scan a table, and so keep a smaller one. */
#define WINDOW_BITS (BATCH == 1 ? 5 : 4)
#define WINDOW_ENTRIES (1 << (WINDOW_BITS - 1))
#define WINDOW_DIGITS ((ORDER_BITS + WINDOW_BITS - 1) / WINDOW_BITS)

/* Algorithm 5: P, 3P, 5P, ... */
static inline void window_table(dedicated table[WINDOW_ENTRIES], const extended *points, size_t count) {
  point p, twice;
  dedicated step;
  point_load(&p, points, count);
  twice = p;
  point_double(&twice);
  point_to_dedicated(&step, &twice);
  NOT_UNROLLED for (unsigned i = 0; i < WINDOW_ENTRIES; i++) {
    if (i > 0) point_add_dedicated(&p, &step);
    point_to_dedicated(&table[i], &p);
  }
}

static inline void window(extended *out, const extended *points, const number *scalars, size_t count) {
  static const extended unifier = {.at = {{{1}}, {{1}}, {{1}}, EDWARDS_D}};
  dedicated table[WINDOW_ENTRIES], entry;
  window_table(table, points, count);

  lane_scalars k;
  const digit negated = lane_scalars_load_odd(&k, scalars, count);
  point sum;
  point_load(&sum, &IDENTITY, 1);
  NOT_UNROLLED for (unsigned index = WINDOW_DIGITS; index-- > 0;) {
    /* Algorithm 6 in closed form: an odd k is the sum of 2^i (2 b_(i+1) - 1), with a bit of 1 put above its top. */
    const unsigned position = index * WINDOW_BITS;
    const digit negative = index + 1 < WINDOW_DIGITS ? scalar_bit(&k, position + WINDOW_BITS) ^ 1 : (digit){0};
    digit half = {0};
    for (unsigned i = 0; i < WINDOW_BITS - 1; i++) half |= (scalar_bit(&k, position + 1 + i) ^ negative) << i;
    table_read(&entry, table, sizeof(dedicated), WINDOW_ENTRIES, half);

    const word sign = digit_mask(negative ^ negated);
    if (index > 0) {
      point_add_signed_dedicated_xyz(&sum, &entry, sign);
      point_double_times(&sum, WINDOW_BITS);
    } else {
      fe given;
      cached last;
      given_load(&given, &unifier);
      dedicated_to_cached(&last, &entry, &given);
      point_add_signed_cached(&sum, &last, sign);
    }
  }
  point_store(out, count, &sum, 4);
}

uint32_t JOIN(ENGINE, window)(const job *work) {
  for (size_t i = 0; i < work->count; i += BATCH) {
    window(work->out + i, work->points + i, work->scalars + i, work->count - i);
  }
  return ENGINE_BIT;
}
