/* Rotations and big-endian words, for the functions of FIPS 180-4. */
#pragma once

#include "base/compiler.h"

static ALWAYS_INLINE uint32_t rotate_32(uint32_t x, unsigned bits) { return x >> bits | x << (32 - bits); }
static ALWAYS_INLINE uint64_t rotate_64(uint64_t x, unsigned bits) { return x >> bits | x << (64 - bits); }

static ALWAYS_INLINE uint32_t load_big_32(const uint8_t *bytes) {
  uint32_t value;
  copy_bytes(&value, bytes, sizeof value);
  return __builtin_bswap32(value);
}

static ALWAYS_INLINE uint64_t load_big_64(const uint8_t *bytes) {
  uint64_t value;
  copy_bytes(&value, bytes, sizeof value);
  return __builtin_bswap64(value);
}

static ALWAYS_INLINE void store_big_32(uint8_t *bytes, uint32_t value) {
  value = __builtin_bswap32(value);
  copy_bytes(bytes, &value, sizeof value);
}

static ALWAYS_INLINE void store_big_64(uint8_t *bytes, uint64_t value) {
  value = __builtin_bswap64(value);
  copy_bytes(bytes, &value, sizeof value);
}
