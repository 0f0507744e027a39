/* Powers with a public exponent that begins with a long run of ones, as square roots mod these primes do. */
#pragma once

#include "field/element.h"

/* A chain of squarings waits on itself, so up to this many chains advance together. */
#define POWER_WAYS 2

/* x <- x^(2^squarings) * factor. */
static NEVER_INLINE void power_step(fe *x, unsigned squarings, const fe *factor, size_t ways) {
  NOT_UNROLLED while (squarings-- > 0) {
    for (size_t i = 0; i < ways; i++) fe_square(&x[i], &x[i]);
  }
  for (size_t i = 0; factor && i < ways; i++) fe_multiply(&x[i], &x[i], &factor[i]);
}

/* `out` and `base` do not overlap. */
static inline void fe_power(fe *out, const fe *base, const number *exponent, size_t ways) {
  const unsigned length = number_length_vartime(exponent);
  unsigned run = 1;
  while (run < length && number_bits(exponent, length - 1 - run, 1)) run++;

  /* out = base^(2^ones - 1), where `ones` follows the binary digits of `run`. */
  copy_bytes(out, base, ways * sizeof(fe));
  for (unsigned digit = 31 - (unsigned)__builtin_clz(run); digit-- > 0;) {
    fe half[POWER_WAYS];
    copy_bytes(half, out, ways * sizeof(fe));
    power_step(out, run >> (digit + 1), half, ways);
    if (run >> digit & 1) power_step(out, 1, base, ways);
  }
  for (unsigned bit = length - run; bit-- > 0;) power_step(out, 1, number_bits(exponent, bit, 1) ? base : NULL, ways);
}
