/* Messages and digests as numbers, for ECDSA. */
#pragma once

#include "call/message.h"
#include "group/scalar.h"

/* RFC 6979's bits2int: as many leading bits as r has. */
static NEVER_INLINE void number_from_leading_bits(call *call, number *out, const uint8_t *bytes, size_t length) {
  const size_t taken = smaller(length, scalar_bytes(call)), bits = (size_t)call->curve->descriptor->r.bits;
  const unsigned excess = 8 * taken > bits ? (unsigned)(8 * taken - bits) : 0;
  number_read(out, bytes, taken);
  EACH_WORD (i) out->word[i] = number_bits(out, 64 * i + excess, 64);
}

/* The message's digest mod r. Without the prehash flag the message is the digest. */
static NEVER_INLINE void digest_read(call *call, number *out, const uint8_t *field, size_t item) {
  uint8_t digest[SHA512_BYTES];
  size_t length;
  if (has_flag(call, FLAG_PREHASH)) {
    hash h;
    hash_begin(&h, hash_named(call, call->hash));
    hash_field(call, &h, NULL, field, item);
    hash_end(&h, digest);
    length = h.kind->digest_bytes;
  } else {
    length = digest_field(call, digest, sizeof digest, &SHA512, field, item);
  }
  number_from_leading_bits(call, out, digest, length);
  number_reduce_once(out, order_of(call));
}
