/* The hash functions by their identifiers, and hashing a message from the request or from the host. */
#pragma once

#include "call/call.h"
#include "call/registers.h"
#include "hash/hash.h"
#include "hash/shake256.h"

#define FAMILY_HAS(HASH) (FAMILY_HASHES >> (HASH) & 1)

#if FAMILY_HAS(HASH_SHAKE256)
static const hash_kind SHAKE256 = SHAKE256_KIND(2 * ENCODED_BYTES);
#endif

static inline const hash_kind *wide_sha(call *call MAYBE_UNUSED, unsigned id) {
#if SHA_INSTRUCTIONS && defined(__x86_64__)
  const uint32_t needs = FEATURE_AVX2 | FEATURE_BMI2;
  if ((call->io->features & needs) == needs) {
    call->engines |= VECTOR_SHA_BIT;
    return id == HASH_SHA384 ? &SHA384_BY_CPU : &SHA512_BY_CPU;
  }
#endif
  return id == HASH_SHA384 ? &SHA384 : &SHA512;
}

/* `id` is one of the family's. Naming no other keeps the rest out of its wasm module. */
static NEVER_INLINE const hash_kind *hash_named(call *call MAYBE_UNUSED, unsigned id MAYBE_UNUSED) {
#if FAMILY_HAS(HASH_SHAKE256)
  return &SHAKE256;
#elif FAMILY_HAS(HASH_SHA256)
#if FAMILY_HAS(HASH_SM3)
  if (id == HASH_SM3) return &SM3;
#endif
  if (id == HASH_SHA1) return &SHA1;
  if (id > HASH_SHA256) return wide_sha(call, id);
#if SHA_INSTRUCTIONS
  if (call->io->features & FEATURE_SHA) {
    call->engines |= SHA_INSTRUCTIONS_BIT;
    return id == HASH_SHA224 ? &SHA224_BY_CPU : &SHA256_BY_CPU;
  }
#endif
  return id == HASH_SHA224 ? &SHA224 : &SHA256;
#else
  return wide_sha(call, HASH_SHA512);
#endif
}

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
    else hash_add(h, call->io->request + offset, length);
    return;
  }
  call->pulled = 1;
  if (call->places) item = call->places[item];
  for (uint32_t block = 0; call->outcome == OUTCOME_DONE; block++) {
    clear_vector_registers(); /* The host may save them anywhere. */
    const int32_t pulled = call->io->pull(call->io, (uint32_t)item, block);
    if (pulled == 0) return;
    if (pulled < 0 || pulled > WINDOW_BYTES) {
      call->outcome = OUTCOME_MESSAGE_FAILED;
      return;
    }
    hash_add(h, call->io->window, (size_t)pulled);
    if (witness) hash_add(witness, call->io->window, (size_t)pulled);
  }
}

/* For a message that is a digest already, of at most `size` bytes, which a block of `kind` exceeds. Returns how many.
 */
static NEVER_INLINE size_t digest_field(call *call, uint8_t *out, size_t size, const hash_kind *kind,
                                        const uint8_t *field, size_t item) {
  hash h;
  hash_begin(&h, kind);
  hash_field(call, &h, NULL, field, item);
  if (h.length > size) call->outcome = OUTCOME_MALFORMED;
  __builtin_memset(out, 0, size);
  copy_bytes(out, h.block, smaller(h.filled, size));
  return smaller(h.filled, size);
}

/* Takes the first item's message, and gives the hash to the host: the chaining value, then the unfilled block. */
static NEVER_INLINE void hash_suspend(call *call, hash *h, const uint8_t *field, uint8_t *state, uint8_t *absorbed) {
  hash_field(call, h, NULL, field, 0);
  copy_bytes(state, &h->state, sizeof h->state);
  copy_bytes(state + sizeof h->state, h->block, h->filled);
  copy_bytes(absorbed, &h->length, sizeof h->length);
}
