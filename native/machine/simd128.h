/* Four 32-bit lanes of short limbs. i32x4.dot_i16x8_s is one instruction on x64 and takes two products a lane. */
#pragma once

#include <wasm_simd128.h>

#include "base/compiler.h"

#define WORD_LANES 4
#define BLOCK_BYTES 16
typedef int32_t lane_word;

#include "machine/vector.h"

#define DOT_16(a, b) ((word)wasm_i32x4_dot_i16x8((v128_t)(a), (v128_t)(b)))
/* A shift and a blend: engines make several instructions of a general shuffle. */
#define PAIR_16(low, high) ((word)wasm_i16x8_shuffle((v128_t)(low), (v128_t)((high) << 16), 0, 9, 2, 11, 4, 13, 6, 15))

typedef int16_t cell;

/* A swizzle gives zero for an index past 15. The cell lands in the lane's upper half, and is shifted down. */
static ALWAYS_INLINE word lookup_16(const cell row[16], word index) {
  const v128_t *halves = (const v128_t *)row;
  const word bytes = (index << 17 | index << 25) + 0x01000000;
  const v128_t low = wasm_i8x16_swizzle(halves[0], (v128_t)bytes);
  const v128_t high = wasm_i8x16_swizzle(halves[1], (v128_t)(bytes ^ 0x10100000));
  return (word)(low | high) >> 16;
}
