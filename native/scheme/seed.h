/* Scalars from seeds, as noble makes them. */
#pragma once

#include "group/scalar.h"

/* (seed mod (r - 1)) + 1, as in FIPS 186-5, appendix A.2.1, by long division. The seed is half again as wide as r. */
static void key_from_seed(call *call, const key_from_seed_input *in, key_from_seed_output *out) {
  const size_t size = (number_length_vartime(order_of(call)) + 7) / 8;
  const size_t seed_bits = 8 * (size + (size + 1) / 2);
  number divisor = *order_of(call);
  divisor.word[0] ^= 1; /* r is odd */
  for (size_t i = 0; i < call->count; i++) {
    number key = NUMBER_ZERO;
    for (size_t bit = 0; bit < seed_bits; bit++) {
      const uint64_t carry = number_add(&key, &key, &key);
      const size_t byte = (SCALARS_ARE_BIG_ENDIAN ? bit : seed_bits - 1 - bit) / 8;
      key.word[0] |= (uint64_t)(in[i].seed[byte] >> (7 - bit % 8)) & 1;
      number_reduce_with_carry(&key, carry, &divisor);
    }
    scalar_add(call, &key, &key, &NUMBER_ONE);
    scalar_write(call, out[i].secret_key, &key, 0);
  }
}
