/* From a secret message to uniform bytes (RFC 9380, section 5.3), and from those to a sum of mapped points. */
#pragma once

#include "call/message.h"
#include "group/group.h"

/* One byte, and then the tag and its length. */
static NEVER_INLINE void hash_end_tagged(call *call, hash *h, uint8_t byte, uint8_t *digest) {
  hash_add(h, &byte, 1);
  hash_add(h, call->context, call->context_length);
  hash_add(h, &(uint8_t){(uint8_t)call->context_length}, 1);
  hash_end(h, digest);
}

/* The hash before any message: XMD begins with a block of zeros. The host shortens a long tag. */
static NEVER_INLINE void expander_begin(call *call, hash *h) {
  if (call->context_length > UINT8_MAX) call->outcome = OUTCOME_MALFORMED;
  hash_begin(h, hash_named(call, MAP_HASH));
  if (MAP_HASH != HASH_SHAKE256) hash_add(h, (uint8_t[HASH_MOST_BLOCK_BYTES]){0}, h->kind->block_bytes);
}

/* expand_message_xof on SHAKE256, and otherwise expand_message_xmd, for at most MOST_UNIFORM_BYTES. */
static NEVER_INLINE void expand(call *call, const hash *begun, uint8_t *out, size_t length, const uint8_t *field,
                                size_t item) {
  uint8_t first[HASH_MOST_BLOCK_BYTES], block[HASH_MOST_BLOCK_BYTES] = {0};
  hash h = *begun;
  hash_field(call, &h, NULL, field, item);
  hash_add(&h, (uint8_t[]){0, (uint8_t)length}, MAP_HASH == HASH_SHAKE256 ? 1 : 2);
#if MAP_HASH == HASH_SHAKE256
  hash_end_tagged(call, &h, (uint8_t)length, first);
  for (size_t done = 0; done < length; done += SHAKE256_RATE) {
    if (done > 0) shake256_absorb(&h.state, block); /* Absorbing zeros only permutes. */
    copy_bytes(out + done, h.state.sponge, smaller(length - done, SHAKE256_RATE));
  }
#else
  const size_t size = h.kind->digest_bytes;
  hash_end_tagged(call, &h, 0, first);
  for (size_t done = 0, index = 1; done < length; done += size, index++) {
    for (size_t j = 0; j < size; j++) block[j] ^= first[j];
    hash_begin(&h, h.kind);
    hash_add(&h, block, size);
    hash_end_tagged(call, &h, (uint8_t)index, block);
    copy_bytes(out + done, block, smaller(length - done, size));
  }
#endif
}

/* How uniform bytes become a point: as `parts` elements of `bytes` each, whose images are added. */
typedef struct {
  group_point *(*map_each)(call *call, const uint8_t *elements, size_t count);
  size_t bytes, parts;
} mapping;

enum input_kind { MESSAGES, UNIFORM_BYTES };

/* Gives each item's sum. An item's record is one field, of that kind. */
static NEVER_INLINE group_point *map_sums(call *call, mapping m, const uint8_t *records, enum input_kind kind) {
  uint8_t *elements = TAKE(&call->memory, uint8_t, m.parts * call->count * m.bytes), expanded[MOST_UNIFORM_BYTES];
  hash begun;
  if (kind == MESSAGES) expander_begin(call, &begun);
  for (size_t i = 0; i < call->count; i++) {
    if (kind == MESSAGES) expand(call, &begun, expanded, m.parts * m.bytes, records + i * MESSAGE_FIELD_BYTES, i);
    const uint8_t *uniform = kind == MESSAGES ? expanded : records + i * MOST_UNIFORM_BYTES;
    for (size_t part = 0; part < m.parts; part++)
      copy_bytes(elements + (part * call->count + i) * m.bytes, uniform + part * m.bytes, m.bytes);
  }
  group_point *points = m.map_each(call, elements, m.parts * call->count);
  if (m.parts > 1) add_each(call, points, points + call->count, call->count);
  return points;
}
