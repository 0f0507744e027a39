/* The hash that a call asks for, and messages as numbers. */
#pragma once

#include "scheme/stream.h"
#include "scheme/weierstrass/session.h"

static inline const hash_kind *narrow_sha2(const session *s, int truncated) {
#if SHA_INSTRUCTIONS
  if (s->call->port->features & FEATURE_SHA) {
    s->call->engines |= SHA_INSTRUCTIONS_BIT;
    return truncated ? &SHA224_BY_CPU : &SHA256_BY_CPU;
  }
#endif
  (void)s;
  return truncated ? &SHA224 : &SHA256;
}

static NEVER_INLINE const hash_kind *chosen_hash(const session *s) {
  const int truncated = has_flag(s, FLAG_TRUNCATED_HASH);
  if (has_flag(s, FLAG_SHA1)) return &SHA1;
  if (has_flag(s, FLAG_WIDE_HASH)) return truncated ? &SHA384 : &SHA512;
  return narrow_sha2(s, truncated);
}

/* RFC 6979's bits2int: as many leading bits as r has. */
static NEVER_INLINE void number_from_leading_bits(const session *s, number *out, const uint8_t *bytes, size_t length) {
  const size_t taken = smaller(length, s->scalar_bytes), bits = (size_t)s->curve->r.bits;
  const unsigned excess = 8 * taken > bits ? (unsigned)(8 * taken - bits) : 0;
  number_read(out, bytes, taken);
  EACH_WORD (i) out->word[i] = number_bits(out, 64 * i + excess, 64);
}

/* The message's digest mod r. Without the prehash flag the message is the digest, which waits in an unfilled block. */
static NEVER_INLINE void digest_read(const session *s, number *out, const uint8_t *field, size_t item) {
  const int prehash = has_flag(s, FLAG_PREHASH);
  uint8_t digest[SHA512_BYTES];
  hash h;
  hash_begin(&h, prehash ? chosen_hash(s) : &SHA512);
  hash_field(s->call, &h, NULL, field, item);
  if (prehash) hash_end(&h, digest);
  else if (h.length > SHA512_BYTES) s->call->outcome = OUTCOME_MALFORMED;
  number_from_leading_bits(s, out, prehash ? digest : h.block, prehash ? h.kind->digest_bytes : h.filled);
  number_reduce_once(out, &s->curve->r.value);
}
