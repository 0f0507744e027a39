/* AVX-512 IFMA: four or eight lanes inside one operation, eight across a batch. */
#pragma once

#include "base/compiler.h"

#define WORD_LANES ENGINE_LANES
#define BLOCK_BYTES (8 * WORD_LANES)
typedef uint64_t lane_word, cell;

#include "machine/vector.h"

#ifdef IFMA_MODEL
#include IFMA_MODEL /* Tests supply these instructions in C, for a CPU that lacks them. */
#else
#include <immintrin.h>

#if WORD_LANES == 4
#define MADD_52_LOW(sum, a, b) ((word)_mm256_madd52lo_epu64((__m256i)(sum), (__m256i)(a), (__m256i)(b)))
#define MADD_52_HIGH(sum, a, b) ((word)_mm256_madd52hi_epu64((__m256i)(sum), (__m256i)(a), (__m256i)(b)))
#else
#define MADD_52_LOW(sum, a, b) ((word)_mm512_madd52lo_epu64((__m512i)(sum), (__m512i)(a), (__m512i)(b)))
#define MADD_52_HIGH(sum, a, b) ((word)_mm512_madd52hi_epu64((__m512i)(sum), (__m512i)(a), (__m512i)(b)))

static ALWAYS_INLINE word lookup_16(const cell row[16], word index) {
  const __m512i *halves = (const __m512i *)row;
  return (word)_mm512_permutex2var_epi64(halves[0], (__m512i)index, halves[1]);
}
#endif
#endif
