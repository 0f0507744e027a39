/* Powers with a public exponent, which for a square root mod most of these primes begins with a long run of ones. */
#pragma once

#include "field/limbs.h"

/* Chains of squarings wait on themselves, so POWER_WAYS advance together. A window has POWER_WINDOW bits. */
#ifndef POWER_WAYS
#define POWER_WAYS 2
#define POWER_WINDOW 1
#endif

/* x <- x^(2^squarings) * factor. `data` is the modulus's, in a field that takes it. */
static NEVER_INLINE void power_step(fe *x, unsigned squarings, const fe *factor, size_t ways,
                                    const word *data MAYBE_UNUSED) {
  NOT_UNROLLED while (squarings-- > 0) {
    for (size_t i = 0; i < ways; i++) fe_square(&x[i], &x[i] FE_AND_DATA(data));
  }
  for (size_t i = 0; factor && i < ways; i++) fe_multiply(&x[i], &x[i], &factor[i] FE_AND_DATA(data));
}

/* The exponent is not zero, and `out` and `base` do not overlap. After the leading ones come sliding windows. */
static inline void fe_power(fe *out, const fe *base, const number *exponent, size_t ways, const word *data) {
  const unsigned length = number_length_vartime(exponent);
  unsigned run = 1;
  NOT_UNROLLED for (unsigned step = 16; step > 0; step /= 4) {
    while (run + step <= length && number_bits(exponent, length - run - step, step) + 1 == 1u << step) run += step;
  }

  /* out = base^(2^ones - 1), where `ones` follows the binary digits of `run`. */
  copy_bytes(out, base, ways * sizeof(fe));
  for (unsigned digit = 31 - (unsigned)__builtin_clz(run); digit-- > 0;) {
    fe half[POWER_WAYS];
    copy_bytes(half, out, ways * sizeof(fe));
    power_step(out, run >> (digit + 1), half, ways, data);
    if (run >> digit & 1) power_step(out, 1, base, ways, data);
  }

  fe odd[1 << (POWER_WINDOW - 1)][POWER_WAYS], square[POWER_WAYS];
  copy_bytes(odd[0], base, ways * sizeof(fe));
  copy_bytes(square, base, ways * sizeof(fe));
  if (POWER_WINDOW > 1) power_step(square, 1, NULL, ways, data);
  for (unsigned left = length - run, known = 1, width; left > 0; left -= width) {
    width = number_bits(exponent, left - 1, 1) ? (unsigned)smaller(left, POWER_WINDOW) : 1;
    unsigned value = (unsigned)number_bits(exponent, left - width, width);
    for (; width > 1 && value % 2 == 0; width--) value /= 2;
    for (; POWER_WINDOW > 1 && known <= value / 2; known++) {
      copy_bytes(odd[known], odd[known - 1], ways * sizeof(fe));
      power_step(odd[known], 0, square, ways, data);
    }
    power_step(out, width, value ? odd[value / 2] : NULL, ways, data);
  }
}
