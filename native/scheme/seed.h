/* Scalars from seeds, as noble makes them. */
#pragma once

#include "group/scalar.h"

/* The byte at that place from the most significant. */
static inline uint64_t seed_byte(const uint8_t *seed, size_t length, size_t place) {
  return seed[SCALARS_ARE_BIG_ENDIAN ? place : length - 1 - place];
}

/* (seed mod (r - 1)) + 1, as in FIPS 186-5, appendix A.2.1, by long division. The seed is half again as wide as r. */
static void key_from_seed(call *call, const key_from_seed_input *in, key_from_seed_output *out) {
  const size_t size = (number_length_vartime(order_of(call)) + 7) / 8;
  const size_t length = size + (size + 1) / 2, leading = size - 1;
  number divisor = *order_of(call);
  divisor.word[0] ^= 1; /* r is odd */
  for (size_t i = 0; i < call->count; i++) {
    number key = NUMBER_ZERO;
    /* The leading bytes are fewer than those of r - 1, and so are their own remainder. */
    for (size_t j = 0; j < leading; j++)
      key.word[j / 8] |= seed_byte(in[i].seed, length, leading - 1 - j) << 8 * (j % 8);
    for (size_t bit = 8 * leading; bit < 8 * length; bit++) {
      const uint64_t carry = number_add(&key, &key, &key);
      key.word[0] |= seed_byte(in[i].seed, length, bit / 8) >> (7 - bit % 8) & 1;
      number_reduce_with_carry(&key, carry, &divisor);
    }
    scalar_add(call, &key, &key, &NUMBER_ONE);
    scalar_write(call, out[i].secret_key, &key, 0);
  }
}
