/* Hashes for signatures: their prefixes, and messages from the request or from the host. */
#pragma once

#include "abi/call.h"
#include "abi/registers.h"
#include "field/scalar.h"
#include "hash/hash.h"

/* Where an item's message is. With the prehash flag, what is signed is its digest. */
typedef struct {
  const uint8_t *field; /* the record's offset and length */
  uint8_t digest[SHA512_BYTES];
  hash *witness; /* if set, hashes the same bytes */
} message;

static inline int is_streamed(const uint8_t *field) {
  uint32_t offset;
  copy_bytes(&offset, field, sizeof offset);
  return offset == STREAMED;
}

static NEVER_INLINE void hash_message_bytes(call *call, hash *h, const message *m, size_t item) {
  uint32_t span[2];
  copy_bytes(span, m->field, sizeof span);
  const uint32_t offset = span[0], length = span[1];
  if (offset != STREAMED) {
    if (offset > call->length || length > call->length - offset) call->outcome = OUTCOME_MALFORMED;
    else hash_add(h, call->port->request + offset, length);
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
    hash_add(h, call->port->window, (size_t)pulled);
    if (m->witness) hash_add(m->witness, call->port->window, (size_t)pulled);
  }
}

static NEVER_INLINE void message_open(call *call, message *out, const uint8_t *field, size_t item) {
  out->field = field;
  out->witness = NULL;
  if (!(call->flags & FLAG_PREHASH)) return;
  hash h;
  hash_begin(&h, &SHA512);
  hash_message_bytes(call, &h, out, item);
  hash_end(&h, out->digest);
}

static inline void hash_message(call *call, hash *h, const message *m, size_t item) {
  if (call->flags & FLAG_PREHASH) hash_add(h, m->digest, sizeof m->digest);
  else hash_message_bytes(call, h, m, item);
}

/* RFC 8032's dom2, which pure Ed25519 and XEdDSA leave out. */
static NEVER_INLINE void hash_begin_with_domain(const call *call, hash *h) {
  static const uint8_t label[] = "SigEd25519 no Ed25519 collisions";
  hash_begin(h, &SHA512);
  if (!(call->flags & (FLAG_PREHASH | FLAG_CONTEXT))) return;
  const uint8_t variant[] = {(call->flags & FLAG_PREHASH) != 0, call->context_length};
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
