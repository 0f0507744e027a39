/* The hashes of EdDSA and XEdDSA: which function, its prefixes, and the challenge. docs/schemes.md has the bytes. */
#pragma once

#include "field/scalar.h"
#include "scheme/stream.h"

#define DIGEST_BYTES (2 * ENCODED_BYTES)

#if SCHEMES_25519
#define SCHEME_HASH SHA512
#else
#include "hash/shake256.h"
static const hash_kind SCHEME_HASH = SHAKE256_KIND(DIGEST_BYTES);
#endif

typedef enum { EDDSA, XEDDSA } signature_scheme;

/* Where an item's message is. With the prehash flag, what is signed is the start of its digest. */
typedef struct {
  const uint8_t *field; /* the record's offset and length */
  uint8_t digest[DIGEST_BYTES];
  hash *witness; /* if set, hashes the same bytes */
} message;

static NEVER_INLINE void message_open(call *call, message *out, const uint8_t *field, size_t item) {
  out->field = field;
  out->witness = NULL;
  if (!(call->flags & FLAG_PREHASH)) return;
  hash h;
  hash_begin(&h, &SCHEME_HASH);
  hash_field(call, &h, NULL, field, item);
  hash_end(&h, out->digest);
}

static inline void hash_message(call *call, hash *h, const message *m, size_t item) {
  if (call->flags & FLAG_PREHASH) hash_add(h, m->digest, PREHASH_BYTES);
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
  const uint8_t variant[] = {(call->flags & FLAG_PREHASH) != 0, (uint8_t)call->context_length};
  hash_add(h, label, sizeof label - 1);
  hash_add(h, variant, sizeof variant);
  hash_add(h, call->context, call->context_length);
}

static NEVER_INLINE void hash_end_as_scalar(hash *h, number *out) {
  uint8_t digest[DIGEST_BYTES];
  hash_end(h, digest);
  scalar_reduce(out, digest, sizeof digest);
}

/* H(dom, R, A, M) mod r. */
static NEVER_INLINE void challenge(call *call, number *out, signature_scheme scheme, const uint8_t *r, const uint8_t *a,
                                   const message *m, size_t item) {
  hash h;
  hash_begin(&h, &SCHEME_HASH);
  hash_domain(call, &h, scheme);
  hash_add(&h, r, ENCODED_BYTES);
  hash_add(&h, a, ENCODED_BYTES);
  hash_message(call, &h, m, item);
  hash_end_as_scalar(&h, out);
}
