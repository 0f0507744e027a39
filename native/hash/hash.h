/* Hash functions behind one interface. Each is constant time in the bytes; their number is public. */
#pragma once

#include "base/compiler.h"

#define HASH_MOST_BLOCK_BYTES 136
#define SHA256_BYTES 32
#define SHA512_BYTES 64

typedef union {
  uint32_t narrow[8];
  uint64_t wide[8];
  uint64_t sponge[25];
} hash_state;

typedef struct hash hash;

typedef struct {
  void (*compress)(hash_state *state, const uint8_t *block);
  /* Pads the last block, and writes the digest. */
  void (*finish)(hash *h, uint8_t *digest);
  uint8_t block_bytes, digest_bytes;
  hash_state initial;
#ifdef __x86_64__
  /* Optional: the same as `compress` on each of `count` blocks, but faster. */
  void (*compress_many)(hash_state *state, const uint8_t *blocks, size_t count);
#endif
} hash_kind;

struct hash {
  hash_state state;
  const hash_kind *kind;
  uint64_t length;
  size_t filled; /* bytes that wait in the block */
  uint8_t block[HASH_MOST_BLOCK_BYTES];
};

extern const hash_kind SHA1, SHA224, SHA256, SHA384, SHA512, SM3;
/* With the CPU's SHA instructions. */
extern const hash_kind SHA224_BY_CPU, SHA256_BY_CPU;
/* On x64, with AVX2 and BMI2. */
extern const hash_kind SHA384_BY_CPU, SHA512_BY_CPU;

static inline void hash_begin(hash *h, const hash_kind *kind) {
  h->state = kind->initial;
  h->kind = kind;
  h->length = h->filled = 0;
}

void hash_add(hash *h, const uint8_t *bytes, size_t length);

/* The state still depends on the input afterwards; the entry guard wipes it with the stack. */
static inline void hash_end(hash *h, uint8_t *digest) { h->kind->finish(h, digest); }

/* Adds the digest of `inner` to `outer`, which has taken only whole blocks. */
static inline void hash_end_into(hash *inner, hash *outer) {
  hash_end(inner, outer->block);
  outer->length += outer->filled = inner->kind->digest_bytes;
}

/* FIPS 180-4's padding, for the functions with 32-bit and with 64-bit words. */
void hash_finish_narrow(hash *h, uint8_t *digest);
void hash_finish_wide(hash *h, uint8_t *digest);
