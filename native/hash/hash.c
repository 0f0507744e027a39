/* Cuts input into blocks, and pads the last one. */
#include "hash/hash.h"

#include "hash/words.h"

NEVER_INLINE void hash_add(hash *h, const uint8_t *bytes, size_t length) {
  const size_t size = h->kind->block_bytes;
  h->length += length;
  while (length > 0) {
#ifdef __x86_64__
    if (h->filled == 0 && length >= 2 * size && h->kind->compress_many) {
      const size_t whole = length - length % size;
      h->kind->compress_many(&h->state, bytes, whole / size);
      bytes += whole;
      length -= whole;
      continue;
    }
#endif
    const size_t taken = smaller(length, size - h->filled);
    if (taken < size) copy_bytes(h->block + h->filled, bytes, taken);
    h->filled += taken;
    if (h->filled == size) {
      h->kind->compress(&h->state, taken < size ? h->block : bytes);
      h->filled = 0;
    }
    bytes += taken;
    length -= taken;
  }
}

/* An eighth of the block holds the length in bits, which never needs more than its last 64. */
static ALWAYS_INLINE void pad(hash *h, size_t size) {
  __builtin_memset(h->block + h->filled, 0, size - h->filled);
  h->block[h->filled] = 0x80;
  if (h->filled >= size - size / 8) {
    h->kind->compress(&h->state, h->block);
    __builtin_memset(h->block, 0, size);
  }
  store_big_64(h->block + size - 8, h->length << 3);
  h->kind->compress(&h->state, h->block);
}

void hash_finish_narrow(hash *h, uint8_t *digest) {
  pad(h, 64);
  for (unsigned i = 0; i < h->kind->digest_bytes / 4u; i++) store_big_32(digest + 4 * i, h->state.narrow[i]);
}

void hash_finish_wide(hash *h, uint8_t *digest) {
  pad(h, 128);
  for (unsigned i = 0; i < h->kind->digest_bytes / 8u; i++) store_big_64(digest + 8 * i, h->state.wide[i]);
}
