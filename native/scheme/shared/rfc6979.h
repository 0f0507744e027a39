/* Deterministic nonces (RFC 6979, section 3.2), with section 3.6's additional data. */
#pragma once

#include "scheme/shared/digest.h"

typedef struct {
  hash keyed[2]; /* HMAC's inner and outer hash, after their block of the key K */
  uint8_t v[SHA512_BYTES];
  size_t size;
} drbg;

/* `key` is followed by zeros, up to the largest block. */
static NEVER_INLINE void drbg_key(drbg *g, const hash_kind *kind, const uint8_t *key) {
  for (unsigned i = 0; i < 2; i++) {
    uint8_t block[2 * SHA512_BYTES];
    for (size_t j = 0; j < sizeof block; j++) block[j] = key[j] ^ (i == 0 ? 0x36 : 0x5c);
    hash_begin(&g->keyed[i], kind);
    hash_add(&g->keyed[i], block, kind->block_bytes);
  }
}

/* HMAC(K, V, tail). */
static NEVER_INLINE void drbg_mac(const drbg *g, uint8_t *out, const uint8_t *tail, size_t length) {
  hash inner = g->keyed[0], outer = g->keyed[1];
  hash_add(&inner, g->v, g->size);
  hash_add(&inner, tail, length);
  hash_end_into(&inner, &outer);
  hash_end(&outer, out);
}

static NEVER_INLINE void drbg_update(drbg *g, const uint8_t *tail, size_t length) {
  uint8_t key[2 * SHA512_BYTES] = {0};
  drbg_mac(g, key, tail, length);
  drbg_key(g, g->keyed[0].kind, key);
  drbg_mac(g, g->v, NULL, 0);
}

/*
 * The first candidate from 1 to r - 1, or zero if there is none among the few that follow the first `skipped`.
 * A loop that stopped at that one would branch on secrets; the host asks again instead, skipping one more.
 */
static NEVER_INLINE void nonce_derive(call *call, number *nonce, const number *secret, const number *digest,
                                      const uint8_t *entropy, size_t entropy_bytes, unsigned skipped) {
  const hash_kind *kind = hash_named(call, call->hash);
  const size_t width = scalar_bytes(call);
  uint8_t seed[1 + 2 * sizeof(number) + MOST_ENTROPY_BYTES], drawn[sizeof(number) + SHA512_BYTES] = {0};
  number_write(seed + 1, width, secret, 0);
  number_write(seed + 1 + width, width, digest, 0);
  copy_bytes(seed + 1 + 2 * width, entropy, MOST_ENTROPY_BYTES);

  drbg g;
  g.size = kind->digest_bytes;
  __builtin_memset(g.v, 1, sizeof g.v);
  drbg_key(&g, kind, (const uint8_t[2 * SHA512_BYTES]){0});
  for (seed[0] = 0; seed[0] < 2; seed[0]++)
    drbg_update(&g, seed, 1 + 2 * width + smaller(entropy_bytes, MOST_ENTROPY_BYTES));

  *nonce = NUMBER_ZERO;
  for (unsigned i = 0; i < skipped + call->curve->descriptor->nonce_candidates; i++) {
    if (i > 0) drbg_update(&g, &(uint8_t){0}, 1);
    for (size_t length = 0; length < width; length += g.size) {
      drbg_mac(&g, g.v, NULL, 0);
      copy_bytes(drawn + length, g.v, g.size);
    }
    if (i < skipped) continue;
    number candidate;
    number_from_leading_bits(call, &candidate, drawn, width);
    number_select(nonce, number_zero_mask(nonce) & number_less_mask(&candidate, order_of(call)), &candidate, nonce);
  }
}
