/* Two 64-bit lanes with 32-bit multipliers, for the fields that short limbs do not suit. */
#pragma once

#include <wasm_simd128.h>

#include "base/compiler.h"

#define WORD_LANES 2
#define BLOCK_BYTES 16
typedef uint64_t lane_word;

#include "machine/vector.h"

#define LOW_HALVES(a) wasm_i32x4_shuffle((v128_t)(a), (v128_t)(a), 0, 2, 0, 2)
#define MULTIPLY_32(a, b) ((word)wasm_u64x2_extmul_low_u32x4(LOW_HALVES(a), LOW_HALVES(b)))

typedef uint32_t cell;

/* A swizzle gives zero for an index past 15, so only the quarter that holds the cell gives anything. */
static ALWAYS_INLINE word lookup_16(const cell row[16], word index) {
  const word first = index << 2, pair = first | first << 8, bytes = (pair | pair << 16) + 0xffffffff03020100;
  word found = {0};
  UNROLLED for (unsigned quarter = 0; quarter < 4; quarter++) {
    found |= (word)wasm_i8x16_swizzle(((const v128_t *)row)[quarter], (v128_t)(bytes ^ (0x10101010 * quarter)));
  }
  return found;
}
