/* Hashing that is resumed across calls. The host keeps the state. */
#pragma once

#include "call/message.h"

static void hash_update(call *call, const hash_update_input *in, hash_update_output *out) {
  hash h;
  _Static_assert(sizeof in->state == sizeof h.state + sizeof h.block, "the ABI's state is this one");
  hash_begin(&h, hash_named(call, call->hash));
  copy_bytes(&h.length, in->absorbed, sizeof h.length);
  if (h.length > 0) {
    /* A byte at a time, since ARMv7 divides only 32 bits. */
    for (size_t i = sizeof h.length; i-- > 0;) h.filled = (256 * h.filled + in->absorbed[i]) % h.kind->block_bytes;
    copy_bytes(&h.state, in->state, sizeof h.state);
    copy_bytes(h.block, in->state + sizeof h.state, h.filled);
  }

  hash_suspend(call, &h, in->message, out->state, out->absorbed);
  hash_end(&h, out->digest);
}
