/* Four 64-bit lanes with 32-bit multipliers. */
#pragma once

#include <immintrin.h>

#include "base/compiler.h"

#define WORD_LANES 4
#define BLOCK_BYTES 32
/* Moves between the halves of a vector are slow, so the ladder has a step that makes few of them. */
#define CROSSINGS_ARE_SLOW
typedef uint64_t lane_word;

#include "machine/vector.h"

#define MULTIPLY_32(a, b) ((word)_mm256_mul_epu32((__m256i)(a), (__m256i)(b)))

typedef uint32_t cell;

static ALWAYS_INLINE word lookup_16(const cell row[16], word index) {
  const __m256i *halves = (const __m256i *)row;
  const word low = (word)_mm256_permutevar8x32_epi32(halves[0], (__m256i)index);
  const word high = (word)_mm256_permutevar8x32_epi32(halves[1], (__m256i)index);
  const word in_high = (index >> 3) * 0xffffffff;
  return (high & in_high) | (low & (in_high ^ 0xffffffff));
}
