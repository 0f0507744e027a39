/* The hashes of EdDSA and XEdDSA: which function, its prefixes, and the challenge. docs/schemes.md has the bytes. */
#pragma once

#include "call/message.h"
#include "group/scalar.h"

#define DIGEST_BYTES (2 * ENCODED_BYTES)

#if SCHEMES_25519
#define SCHEME_HASH (*wide_sha(call, HASH_SHA512))
#else
#define SCHEME_HASH SHAKE256
#endif

typedef enum { EDDSA, XEDDSA } signature_scheme;

/* Where an item's message is. With the prehash flag, what is signed is the start of its digest. */
typedef struct {
  const uint8_t *field; /* the record's offset and length */
  uint8_t digest[DIGEST_BYTES];
  hash *witness; /* if set, hashes the same bytes */
} message;

static NEVER_INLINE void message_init(call *call, message *out, const uint8_t *field, size_t item) {
  out->field = field;
  out->witness = NULL;
  if (!has_flag(call, FLAG_PREHASH)) return;
  if (has_flag(call, FLAG_DIGEST)) {
    digest_field(call, out->digest, DIGEST_BYTES, &SCHEME_HASH, field, item);
    return;
  }
  hash h;
  hash_begin(&h, &SCHEME_HASH);
  hash_field(call, &h, NULL, field, item);
  hash_end(&h, out->digest);
}

static inline void hash_message(call *call, hash *h, const message *m, size_t item) {
  if (has_flag(call, FLAG_PREHASH)) hash_add(h, m->digest, PREHASH_BYTES);
  else hash_field(call, h, m->witness, m->field, item);
}

/* RFC 8032's dom2 and dom4, and the like of them. Pure Ed25519 and Signal's XEdDSA have none. */
static NEVER_INLINE void hash_domain(const call *call, hash *h, signature_scheme scheme MAYBE_UNUSED) {
#if SCHEMES_25519
  if (!(call->flags & (FLAG_PREHASH | FLAG_CONTEXT))) return;
#elif HAS_MONTGOMERY
  static const uint8_t xeddsa_label[] = XEDDSA_LABEL;
  if (scheme == XEDDSA) {
    hash_add(h, xeddsa_label, sizeof xeddsa_label - 1);
    return;
  }
#endif
  static const uint8_t label[] = EDDSA_LABEL;
  const uint8_t variant[] = {has_flag(call, FLAG_PREHASH), (uint8_t)call->context_length};
  hash_add(h, label, sizeof label - 1);
  hash_add(h, variant, sizeof variant);
  hash_add(h, call->context, call->context_length);
}

static NEVER_INLINE void hash_end_as_scalar(call *call, hash *h, number *out) {
  uint8_t digest[DIGEST_BYTES];
  hash_end(h, digest);
  scalar_reduce(call, out, digest, sizeof digest);
}

static NEVER_INLINE void challenge_begin(call *call, hash *h, signature_scheme scheme, const uint8_t *r,
                                         const uint8_t *a) {
  hash_begin(h, &SCHEME_HASH);
  hash_domain(call, h, scheme);
  hash_add(h, r, ENCODED_BYTES);
  hash_add(h, a, ENCODED_BYTES);
}

/* H(dom, R, A, M) mod r. */
static NEVER_INLINE void challenge(call *call, number *out, signature_scheme scheme, const uint8_t *r, const uint8_t *a,
                                   const message *m, size_t item) {
  hash h;
  challenge_begin(call, &h, scheme, r, a);
  hash_message(call, &h, m, item);
  hash_end_as_scalar(call, &h, out);
}

/* The same from a record's message, which here may be that hash itself. Signing must never take one on trust. */
static NEVER_INLINE void challenge_to_verify(call *call, number *out, signature_scheme scheme, const uint8_t *r,
                                             const uint8_t *a, const uint8_t *field, size_t item) {
  message m;
  if (has_flag(call, FLAG_DIGEST) && !has_flag(call, FLAG_PREHASH)) {
    digest_field(call, m.digest, DIGEST_BYTES, &SCHEME_HASH, field, item);
    scalar_reduce(call, out, m.digest, DIGEST_BYTES);
  } else {
    message_init(call, &m, field, item);
    challenge(call, out, scheme, r, a, &m, item);
  }
}
