/* An odd public number, with what a generic field needs to know of it. */
#pragma once

#include "field/number.h"

typedef struct {
  number value;
  number cube; /* 2^(3n) mod value, where the generic field of this many words takes up to n bits */
  uint64_t bits;
} modulus;

/* Gives whichever of k and r - k is odd, for k below r, in constant time. Returns 1 for the second. */
static ALWAYS_INLINE uint64_t scalar_make_odd(number *odd, const number *k, const modulus *r) {
  const uint64_t is_even = ~k->word[0] & 1;
  number_subtract(odd, &r->value, k);
  number_select(odd, mask_from_bit(is_even), odd, k);
  return is_even;
}
