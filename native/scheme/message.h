/* Hashes for signatures: their prefixes, and messages from the request or from the host. */
#pragma once

#include "abi/call.h"
#include "abi/registers.h"
#include "field/scalar.h"
#include "hash/sha512.h"

/* Where an item's message is. With the prehash flag, what is signed is its digest. */
typedef struct {
  const uint8_t *field; /* the record's offset and length */
  uint8_t digest[SHA512_BYTES];
  sha512 *witness; /* if set, hashes the same bytes */
} message;

static inline int is_streamed(const uint8_t *field) {
  uint32_t offset;
  copy_bytes(&offset, field, sizeof offset);
  return offset == STREAMED;
}

static NEVER_INLINE void hash_message_bytes(call *call, sha512 *hash, const message *m, size_t item) {
  uint32_t span[2];
  copy_bytes(span, m->field, sizeof span);
  const uint32_t offset = span[0], length = span[1];
  if (offset != STREAMED) {
    if (offset > call->length || length > call->length - offset) call->outcome = OUTCOME_MALFORMED;
    else sha512_add(hash, call->port->request + offset, length);
    return;
  }
  call->pulled = 1;
  for (uint32_t block = 0; call->outcome == OUTCOME_DONE; block++) {
    clear_vector_registers(); /* The host may save them anywhere. */
    const int32_t pulled = call->port->pull(call->port, (uint32_t)item, block);
    if (pulled == 0) return;
    if (pulled < 0 || pulled > WINDOW_BYTES) {
      call->outcome = OUTCOME_MESSAGE_FAILED;
      return;
    }
    sha512_add(hash, call->port->window, (size_t)pulled);
    if (m->witness) sha512_add(m->witness, call->port->window, (size_t)pulled);
  }
}

static NEVER_INLINE void message_open(call *call, message *out, const uint8_t *field, size_t item) {
  out->field = field;
  out->witness = NULL;
  if (!(call->flags & FLAG_PREHASH)) return;
  sha512 hash;
  sha512_begin(&hash);
  hash_message_bytes(call, &hash, out, item);
  sha512_end(&hash, out->digest);
}

static inline void hash_message(call *call, sha512 *hash, const message *m, size_t item) {
  if (call->flags & FLAG_PREHASH) sha512_add(hash, m->digest, sizeof m->digest);
  else hash_message_bytes(call, hash, m, item);
}

/* RFC 8032's dom2, which pure Ed25519 and XEdDSA leave out. */
static NEVER_INLINE void hash_begin_with_domain(const call *call, sha512 *hash) {
  static const uint8_t label[] = "SigEd25519 no Ed25519 collisions";
  sha512_begin(hash);
  if (!(call->flags & (FLAG_PREHASH | FLAG_CONTEXT))) return;
  const uint8_t variant[] = {(call->flags & FLAG_PREHASH) != 0, call->context_length};
  sha512_add(hash, label, sizeof label - 1);
  sha512_add(hash, variant, sizeof variant);
  sha512_add(hash, call->context, call->context_length);
}

static NEVER_INLINE void hash_end_as_scalar(sha512 *hash, number *out) {
  uint8_t digest[SHA512_BYTES];
  sha512_end(hash, digest);
  scalar_reduce(out, digest, sizeof digest);
}

/* H(dom, R, A, M) mod r. */
static NEVER_INLINE void challenge(call *call, number *out, const uint8_t *r, const uint8_t *a, const message *m,
                                   size_t item) {
  sha512 hash;
  hash_begin_with_domain(call, &hash);
  sha512_add(&hash, r, FIELD_BYTES);
  sha512_add(&hash, a, FIELD_BYTES);
  hash_message(call, &hash, m, item);
  hash_end_as_scalar(&hash, out);
}
