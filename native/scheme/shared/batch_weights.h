/*
 * Many signatures as one equation. Each says that R + [k]A - [s]G is the identity, and their sum is tested with 128-bit
 * weights z. If one term is not the identity, one value of its weight in 2^128 hides that. The weights are a hash of
 * every s and k, and k is a hash of the rest, so a forger cannot choose a signature after seeing them.
 */
#pragma once

#include "group/scalar.h"
#include "hash/hash.h"

#define WEIGHT_BYTES 16

/* Gives z for each R and zk for each A, `stride` apart, and returns the scalar of G. */
static NEVER_INLINE number batch_weights_vartime(call *call, const hash_kind *kind, const number *s, const number *k,
                                                 size_t count, number *of_r, number *of_a, size_t stride) {
  uint8_t seed[HASH_MOST_BLOCK_BYTES + sizeof(uint16_t)], weights[HASH_MOST_BLOCK_BYTES];
  hash h;
  hash_begin(&h, kind);
  hash_add(&h, (const uint8_t *)s, count * sizeof(number));
  hash_add(&h, (const uint8_t *)k, count * sizeof(number));
  hash_end(&h, seed + sizeof(uint16_t));

  number of_base = NUMBER_ZERO, factor, term;
  for (size_t i = 0, left = 0; i < count; i++) {
    if (left < WEIGHT_BYTES) {
      copy_bytes(seed, &(uint16_t){(uint16_t)i}, sizeof(uint16_t));
      hash_begin(&h, kind);
      hash_add(&h, seed, sizeof(uint16_t) + (left = kind->digest_bytes));
      hash_end(&h, weights);
    }
    of_r[i * stride] = number_from_bytes(weights + (left -= WEIGHT_BYTES), WEIGHT_BYTES);
    scalar_factor(call, &factor, &of_r[i * stride]);
    scalar_times_factor(call, &of_a[i * stride], &k[i], &factor);
    scalar_times_factor(call, &term, &s[i], &factor);
    scalar_add(call, &of_base, &of_base, &term);
  }
  scalar_negate_if(call, &of_base, ~(uint64_t)0);
  return of_base;
}
