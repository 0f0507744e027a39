/* The controls for what an operation declares: each of these mishandles a value, whatever its declaration says. */
#include "call/message.h"

#define ON_CURVE(call, step) step

/* Leaves the digest on the stack, and branches on it. */
static NEVER_INLINE uint8_t finish_carelessly(hash *h) {
  uint8_t digest[SHA512_BYTES];
  hash_end(h, digest);
  if (digest[0] & 1) __asm__ volatile("nop");
  return digest[1];
}

static void leak_message(call *call, const leak_message_input *in, leak_message_output *out) {
  hash h;
  hash_begin(&h, &SHA512);
  hash_field(call, &h, NULL, in->message, 0);
  out->value[0] = finish_carelessly(&h);
}

static void leak_output(call *call MAYBE_UNUSED, const leak_output_input *in, leak_output_output *out) {
  hash h;
  hash_begin(&h, &SHA512);
  hash_add(&h, in->seed, sizeof in->seed);
  out->value[0] = finish_carelessly(&h);
}

/* It names a fact as it should, and with the flag also lets the rest of a secret byte out. */
static void leak_status(call *call, const leak_status_input *in, leak_status_output *out) {
  declassify(&out->status, ~mask_if_zero(in->key[0]), BAD_SCALAR, "the control's one proper fact");
  if (call->flags) out->status.status_bits |= in->key[1];
}
