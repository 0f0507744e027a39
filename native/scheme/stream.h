/* Hashes a message, from the request or from the host. */
#pragma once

#include "call/call.h"
#include "call/registers.h"
#include "hash/hash.h"

static inline int is_streamed(const uint8_t *field) {
  uint32_t offset;
  copy_bytes(&offset, field, sizeof offset);
  return offset == STREAMED;
}

/* `field` is a record's offset and length. A `witness`, if there is one, hashes the same bytes of a streamed message.
 */
static NEVER_INLINE void hash_field(call *call, hash *h, hash *witness, const uint8_t *field, size_t item) {
  uint32_t span[2];
  copy_bytes(span, field, sizeof span);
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
    if (witness) hash_add(witness, call->port->window, (size_t)pulled);
  }
}
