/* Powers with a public exponent, which for a square root mod most of these primes begins with a long run of ones. */
#pragma once

#include "field/limbs.h"

/* A chain of squarings waits on itself, so up to this many chains advance together. */
#ifndef POWER_WAYS
#define POWER_WAYS 2
#endif

/* x <- x^(2^squarings) * factor. `data` is the modulus's, in a field that takes it. */
static NEVER_INLINE void power_step(fe *x, unsigned squarings, const fe *factor, size_t ways,
                                    const word *data MAYBE_UNUSED) {
  NOT_UNROLLED while (squarings-- > 0) {
    for (size_t i = 0; i < ways; i++) fe_square(&x[i], &x[i] FE_AND_DATA(data));
  }
  for (size_t i = 0; factor && i < ways; i++) fe_multiply(&x[i], &x[i], &factor[i] FE_AND_DATA(data));
}

/*
 * The power for the leading ones of an exponent that is not zero. Returns how many bits follow them.
 * `out` and `base` do not overlap.
 */
static inline unsigned power_begin(fe *out, const fe *base, const number *exponent, size_t ways, const word *data) {
  const unsigned length = number_length_vartime(exponent);
  unsigned run = 1;
  while (run < length && number_bits(exponent, length - 1 - run, 1)) run++;

  /* out = base^(2^ones - 1), where `ones` follows the binary digits of `run`. */
  copy_bytes(out, base, ways * sizeof(fe));
  for (unsigned digit = 31 - (unsigned)__builtin_clz(run); digit-- > 0;) {
    fe half[POWER_WAYS];
    copy_bytes(half, out, ways * sizeof(fe));
    power_step(out, run >> (digit + 1), half, ways, data);
    if (run >> digit & 1) power_step(out, 1, base, ways, data);
  }
  return length - run;
}
