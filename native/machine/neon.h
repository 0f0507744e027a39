/* 64-bit lanes with 32-bit multipliers, on arm64 and ARMv7: two in a register, and four in two. */
#pragma once

#include <arm_neon.h>

#include "base/compiler.h"

#define WORD_LANES ENGINE_LANES
#define BLOCK_BYTES (8 * WORD_LANES)
typedef uint64_t lane_word;

#include "machine/vector.h"

typedef union {
  word whole;
  uint64x2_t pairs[WORD_LANES / 2];
} word_in_registers;

static ALWAYS_INLINE word multiply_32(word a, word b) {
  word_in_registers left = {a}, right = {b};
  UNROLLED for (unsigned i = 0; i < WORD_LANES / 2; i++) {
    left.pairs[i] = vmull_u32(vmovn_u64(left.pairs[i]), vmovn_u64(right.pairs[i]));
  }
  return left.whole;
}
#define MULTIPLY_32 multiply_32

typedef uint32_t cell;

#if WORD_LANES == 2
/* The row is read into registers, and looked up there. An index past a table's end gives zero. */
static ALWAYS_INLINE word lookup_16(const cell row[16], word index) {
  const uint8x8_t bytes = (uint8x8_t)vmla_n_u32(vdup_n_u32(0x03020100), vmovn_u64((uint64x2_t)index), 0x04040404);
  uint8x8_t found = {0};
  UNROLLED for (unsigned half = 0; half < 2; half++) {
    uint8x8x4_t table;
    copy_bytes(&table, row + 8 * half, sizeof table);
    found |= vtbl4_u8(table, bytes ^ (uint8_t)(32 * half));
  }
  return (word)vmovl_u32((uint32x2_t)found);
}
#endif
