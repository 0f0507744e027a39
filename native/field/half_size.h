/* Writes a public scalar as a fraction of two half-size ones (Antipa et al., "Accelerated Verification of ECDSA"). */
#pragma once

#include "field/constants.h"

#define HALF_BITS ((ORDER_BITS + 1) / 2)

static inline void number_shift_left_vartime(number *out, const number *a, unsigned bits) {
  if (bits < 64) {
    EACH_WORD (i) out->word[i] = a->word[i] << bits | (i > 0 ? a->word[i - 1] >> 1 >> (63 - bits) : 0);
    return;
  }
  *out = NUMBER_ZERO;
  EACH_WORD (i) number_put_bits(out, 64 * i + bits, a->word[i]);
}

/*
 * Finds k = +-numerator/denominator mod r, both of at most HALF_BITS bits and the denominator not zero, by stopping
 * Euclid's algorithm half way. Returns 1 if the sign is minus.
 *
 * Each remainder is k times its cofactor, whose signs alternate; and remainder[0] * cofactor[1] never exceeds r.
 */
static NEVER_INLINE int scalar_to_fraction_vartime(number *numerator, number *denominator, const number *k) {
  number large = GROUP_ORDER, small = *k, large_cofactor = NUMBER_ZERO, small_cofactor = NUMBER_ONE;
  int negative = 0;
  for (unsigned length; (length = number_length_vartime(&small)) > HALF_BITS; negative ^= 1) {
    /* Take the largest power of two times `small` that surely fits, until nothing does. */
    number part, rest;
    for (;;) {
      const unsigned gap = number_length_vartime(&large) - length;
      const unsigned shift = (int)gap > 0 ? gap - 1 : 0;
      number_shift_left_vartime(&part, &small, shift);
      if (number_subtract(&rest, &large, &part)) break;
      large = rest;
      number_shift_left_vartime(&part, &small_cofactor, shift);
      number_add(&large_cofactor, &large_cofactor, &part);
    }
    rest = large, large = small, small = rest;
    rest = large_cofactor, large_cofactor = small_cofactor, small_cofactor = rest;
  }
  *numerator = small;
  *denominator = small_cofactor;
  return negative;
}
