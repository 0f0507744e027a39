/* Hashes for signatures: their prefixes, and messages or their digests. */
#pragma once

#include "field/scalar.h"
#include "scheme/stream.h"

/* Where an item's message is. With the prehash flag, what is signed is its digest. */
typedef struct {
  const uint8_t *field; /* the record's offset and length */
  uint8_t digest[SHA512_BYTES];
  hash *witness; /* if set, hashes the same bytes */
} message;

static NEVER_INLINE void message_open(call *call, message *out, const uint8_t *field, size_t item) {
  out->field = field;
  out->witness = NULL;
  if (!(call->flags & FLAG_PREHASH)) return;
  hash h;
  hash_begin(&h, &SHA512);
  hash_field(call, &h, NULL, field, item);
  hash_end(&h, out->digest);
}

static inline void hash_message(call *call, hash *h, const message *m, size_t item) {
  if (call->flags & FLAG_PREHASH) hash_add(h, m->digest, sizeof m->digest);
  else hash_field(call, h, m->witness, m->field, item);
}

/* RFC 8032's dom2, which pure Ed25519 and XEdDSA leave out. */
static NEVER_INLINE void hash_begin_with_domain(const call *call, hash *h) {
  static const uint8_t label[] = "SigEd25519 no Ed25519 collisions";
  hash_begin(h, &SHA512);
  if (!(call->flags & (FLAG_PREHASH | FLAG_CONTEXT))) return;
  const uint8_t variant[] = {(call->flags & FLAG_PREHASH) != 0, (uint8_t)call->context_length};
  hash_add(h, label, sizeof label - 1);
  hash_add(h, variant, sizeof variant);
  hash_add(h, call->context, call->context_length);
}

static NEVER_INLINE void hash_end_as_scalar(hash *h, number *out) {
  uint8_t digest[SHA512_BYTES];
  hash_end(h, digest);
  scalar_reduce(out, digest, sizeof digest);
}

/* H(dom, R, A, M) mod r. */
static NEVER_INLINE void challenge(call *call, number *out, const uint8_t *r, const uint8_t *a, const message *m,
                                   size_t item) {
  hash h;
  hash_begin_with_domain(call, &h);
  hash_add(&h, r, FIELD_BYTES);
  hash_add(&h, a, FIELD_BYTES);
  hash_message(call, &h, m, item);
  hash_end_as_scalar(&h, out);
}
