/*
 * Working with secrets. A secret condition is a mask, all ones or all zeros, and never a branch or an index.
 * Every function in native/ is constant time in its field elements and scalars unless its name ends in _vartime.
 */
#pragma once

#include "base/compiler.h"

/* Hides a value from the optimiser, which would otherwise turn a mask back into a branch or a select. */
static ALWAYS_INLINE uint64_t opaque(uint64_t value) {
#ifdef OPAQUE_THROUGH_MEMORY /* MemorySanitizer cannot see through inline assembly. */
  volatile uint64_t hidden = value;
  return hidden;
#else
  __asm__("" : "+r"(value));
  return value;
#endif
}

/* `bit` is 0 or 1. Clang for wasm needs both barriers. */
static ALWAYS_INLINE uint64_t mask_from_bit(uint64_t bit) { return opaque(0 - opaque(bit)); }

static ALWAYS_INLINE uint64_t mask_if_zero(uint64_t value) {
  const uint64_t hidden = opaque(value);
  return mask_from_bit((~hidden & (hidden - 1)) >> 63);
}

/* Zeroes memory even if nothing reads it again. */
static inline void wipe(void *bytes, size_t length) {
  __builtin_memset(bytes, 0, length);
  __asm__ volatile("" : : "r"(bytes) : "memory");
}
