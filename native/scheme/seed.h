/* Scalars from seeds, as noble makes them. */
#pragma once

#include "group/scalar.h"

#define DIGITS (2 * NUMBER_WORDS)

/* Gives q from the low bits of qr, if they are no fewer than q has. Each digit clears the lowest that is left. */
static inline number exact_quotient(const number *multiple, const number *r) {
  uint32_t rest[DIGITS], divisor[DIGITS];
  copy_bytes(rest, multiple, sizeof rest);
  copy_bytes(divisor, r, sizeof divisor);
  const uint32_t inverse = (uint32_t)word_inverse(r->word[0]);
  NOT_UNROLLED for (size_t i = 0; i < DIGITS; i++) {
    const uint32_t digit = rest[i] * inverse;
    uint64_t owed = 0;
    NOT_UNROLLED for (size_t j = i; j < DIGITS; j++) {
      owed += (uint64_t)digit * divisor[j - i];
      const uint64_t difference = (uint64_t)rest[j] - (uint32_t)owed;
      rest[j] = (uint32_t)difference;
      owed = (owed >> 32) + (difference >> 63);
    }
    rest[i] = digit;
  }
  return number_from_bytes((const uint8_t *)rest, sizeof rest);
}

/*
 * (seed mod (r - 1)) + 1, as in FIPS 186-5, appendix A.2.1. The seed is half again as wide as r, which has at least
 * four bytes. So it is qr + t with q below r - 1, and that is q + t mod (r - 1).
 */
static void key_from_seed(call *call, const key_from_seed_input *in, key_from_seed_output *out) {
  const size_t size = (number_length_vartime(order_of(call)) + 7) / 8, length = size + (size + 1) / 2;
  number divisor = *order_of(call);
  divisor.word[0] ^= 1; /* r is odd */
  for (size_t i = 0; i < call->count; i++) {
    uint8_t seed[sizeof in->seed];
    little_endian_copy(seed, in[i].seed, length);
    number key, multiple = number_from_bytes(seed, smaller(length, sizeof(number)));
    scalar_reduce(call, &key, seed, length);
    number_subtract(&multiple, &multiple, &key);
    const number quotient = exact_quotient(&multiple, order_of(call));
    number_reduce_with_carry(&key, number_add(&key, &key, &quotient), &divisor);
    scalar_add(call, &key, &key, &NUMBER_ONE);
    scalar_write(call, out[i].secret_key, &key, 0);
  }
}
