/* SHA-512 (FIPS 180-4). Constant time in the bytes; their number is public. */
#pragma once

#include "base/compiler.h"

#define SHA512_BYTES 64
#define SHA512_BLOCK_BYTES 128

typedef struct {
  uint64_t state[8];
  uint64_t length;
  uint8_t block[SHA512_BLOCK_BYTES];
} sha512;

void sha512_begin(sha512 *hash);
void sha512_add(sha512 *hash, const uint8_t *bytes, size_t length);
/* The state still depends on the input afterwards; the entry guard wipes it with the stack. */
void sha512_end(sha512 *hash, uint8_t digest[SHA512_BYTES]);
