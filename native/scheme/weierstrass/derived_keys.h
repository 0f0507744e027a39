/* Secret keys that are made from other secrets, for the adapters to other libraries. */
#pragma once

#include "scheme/weierstrass/session.h"

/* (seed mod (r - 1)) + 1, as in FIPS 186-5, appendix A.2.1, by long division. The seed is half again as wide as r. */
static void weierstrass_key_from_seed(const session *s, const weierstrass_key_from_seed_input *in,
                                      weierstrass_key_from_seed_output *out) {
  const size_t seed_bits = 8 * (s->scalar_bytes + (s->scalar_bytes + 1) / 2);
  number divisor = s->curve->r.value;
  divisor.word[0] ^= 1; /* r is odd */
  for (size_t i = 0; i < s->count; i++) {
    number key = NUMBER_ZERO;
    for (size_t bit = 0; bit < seed_bits; bit++) {
      const uint64_t carry = number_add(&key, &key, &key);
      key.word[0] |= (uint64_t)(in[i].seed[bit / 8] >> (7 - bit % 8)) & 1;
      number_reduce_with_carry(&key, carry, &divisor);
    }
    modular_add(&key, &key, &NUMBER_ONE, &s->r);
    number_write(out[i].secret_key, s->scalar_bytes, &key, 0);
  }
}

#if HAS_SCHNORR
/* left + scalar or left - scalar, mod r. Either may be zero, but a result of zero is no key. */
static void weierstrass_tweak(const session *s, const weierstrass_tweak_input *in, weierstrass_tweak_output *out) {
  for (size_t i = 0; i < s->count; i++) {
    number key, tweak;
    const uint64_t out_of_range = scalar_read(s, &key, in[i].left) | scalar_read(s, &tweak, in[i].scalar);
    modular_negate_if(&tweak, mask_from_bit((uint64_t)has_flag(s, FLAG_SUBTRACT)), &s->r);
    modular_add(&key, &key, &tweak, &s->r);
    number_write(out[i].secret_key, s->scalar_bytes, &key, out_of_range);
    out[i].status = scalar_status(out_of_range) | secret_key_status(~out_of_range & number_zero_mask(&key));
  }
}
#endif
