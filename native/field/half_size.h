/*
 * Writes a public scalar as a fraction of two half-size ones (Antipa et al., "Accelerated Verification of ECDSA"),
 * by stopping Euclid's algorithm on a modulus n and k half way.
 */
#pragma once

#include "field/constants.h"

#define HALF_BITS ((ORDER_BITS + 1) / 2)

/*
 * Two remainders, the larger first. Mod n, the second is k times its cofactor, negated if `negative`, and the first
 * has the other sign. Always remainder[0] cofactor[1] + remainder[1] cofactor[0] = n, which bounds the cofactors.
 * Each step adds a multiple of one cofactor to the other, so they stay coprime.
 */
typedef struct {
  number remainder[2], cofactor[2];
  int negative;
} euclid;

/* x a + y b, for x and y below 2^30 in size, and a result that is a number. */
static NEVER_INLINE number number_combine(int64_t x, const number *a, int64_t y, const number *b) {
  number out = NUMBER_ZERO;
  int64_t sum = 0;
  UNROLLED for (unsigned position = 0; position < NUMBER_BITS; position += 32) {
    sum += x * (int64_t)number_bits(a, position, 32) + y * (int64_t)number_bits(b, position, 32);
    number_put_bits(&out, position, (uint32_t)sum);
    sum >>= 32;
  }
  return out;
}

/* Lehmer's method: the steps that the leading 60 bits decide. Returns whether there were any. */
static inline int euclid_leap_vartime(euclid *e) {
  const unsigned shift = number_length_vartime(&e->remainder[0]) - 60;
  uint64_t a = number_bits(&e->remainder[0], shift, 60), b = number_bits(&e->remainder[1], shift, 60);
  /* Stop at half size, and while the rows below are sure to stay under 2^30. */
  const uint64_t least = (uint64_t)1 << (HALF_BITS > shift + 30 ? HALF_BITS - shift : 30);
  uint64_t x[2] = {1, 0}, y[2] = {0, 1};
  int64_t sign = 1;
  while (b >= least) {
    const uint64_t q = a / b, rest = a - q * b, next_x = x[0] + q * x[1], next_y = y[0] + q * y[1];
    /* Jebelean's condition, that the whole numbers have this quotient too. */
    if (rest < next_y || b - rest < next_y + y[1]) break;
    a = b, x[0] = x[1], y[0] = y[1];
    b = rest, x[1] = next_x, y[1] = next_y;
    sign = -sign;
  }
  if (y[0] == 0) return 0;
  const euclid old = *e;
  e->negative ^= sign < 0;
  for (unsigned i = 0; i < 2; i++, sign = -sign) {
    e->remainder[i] = number_combine(sign * (int64_t)x[i], &old.remainder[0], -sign * (int64_t)y[i], &old.remainder[1]);
    e->cofactor[i] = number_combine((int64_t)x[i], &old.cofactor[0], (int64_t)y[i], &old.cofactor[1]);
  }
  return 1;
}

/* Part of one step, for a quotient that the leading bits do not decide: its highest power of two. */
static inline void euclid_creep_vartime(euclid *e) {
  number part = e->remainder[1], cofactor = e->cofactor[1], rest;
  for (;;) {
    number_subtract(&rest, &e->remainder[0], &part);
    if (number_less_mask(&rest, &part)) break;
    number_add(&part, &part, &part);
    number_add(&cofactor, &cofactor, &cofactor);
  }
  number_add(&cofactor, &cofactor, &e->cofactor[0]);
  const int done = number_less_mask(&rest, &e->remainder[1]) != 0;
  e->remainder[0] = e->remainder[1], e->cofactor[0] = e->cofactor[1];
  e->remainder[done] = rest, e->cofactor[done] = cofactor;
  e->negative ^= done;
}

/*
 * Finds k = +-numerator/denominator mod r, for k below r. The numerator has at most HALF_BITS bits, and the
 * denominator is about as short, below r and not zero. Returns 1 if the sign is minus.
 *
 * With a `multiple` above 1, the modulus is that multiple of r, which must fit a number, and the denominator is odd.
 * If the last cofactor is even, then the one before it is odd, and there has been a step, so its remainder is at
 * most k. That numerator is usually a bit or two longer.
 */
static NEVER_INLINE int scalar_to_fraction_vartime(number *numerator, number *denominator, const number *k,
                                                   int multiple) {
  euclid e = {{GROUP_ORDER, *k}, {NUMBER_ZERO, NUMBER_ONE}, 0};
  if (multiple > 1) e.remainder[0] = number_combine(multiple, &GROUP_ORDER, 0, k);
  while (number_length_vartime(&e.remainder[1]) > HALF_BITS) {
    if (!euclid_leap_vartime(&e)) euclid_creep_vartime(&e);
  }
  const int steps_back = multiple > 1 && !number_bits(&e.cofactor[1], 0, 1);
  *numerator = e.remainder[1 - steps_back];
  *denominator = e.cofactor[1 - steps_back];
  return e.negative ^ steps_back;
}
