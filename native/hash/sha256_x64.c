/* SHA-224 and SHA-256 on the CPU's SHA instructions, which keep the state as (A, B, E, F) and (C, D, G, H). */
#include <immintrin.h>

#include "hash/hash.h"
#include "sha2_constants.h"

static const ALIGNED(16) uint32_t round_constants[64] = SHA256_ROUND_CONSTANTS;

static ALWAYS_INLINE void compress_blocks(hash_state *state, const uint8_t *block, size_t count) {
  enum { REVERSE = 0x1b };
  const __m128i swap_bytes = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
  __m128i *halves = (__m128i *)state->narrow;
  const __m128i abcd = _mm_loadu_si128(halves), efgh = _mm_loadu_si128(halves + 1);
  __m128i abef = _mm_shuffle_epi32(_mm_unpacklo_epi64(abcd, efgh), REVERSE);
  __m128i cdgh = _mm_shuffle_epi32(_mm_unpackhi_epi64(abcd, efgh), REVERSE);

  NOT_UNROLLED for (; count > 0; count--, block += 64) {
    const __m128i first = abef, second = cdgh;
    __m128i w[16];
    UNROLLED for (unsigned i = 0; i < 16; i++) {
      if (i < 4) {
        w[i] = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)block + i), swap_bytes);
      } else {
        const __m128i seven_back = _mm_alignr_epi8(w[i - 1], w[i - 2], 4);
        w[i] = _mm_sha256msg2_epu32(_mm_add_epi32(_mm_sha256msg1_epu32(w[i - 4], w[i - 3]), seven_back), w[i - 1]);
      }
      const __m128i input = _mm_add_epi32(w[i], ((const __m128i *)round_constants)[i]);
      cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
      abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(input, input));
    }
    abef = _mm_add_epi32(abef, first);
    cdgh = _mm_add_epi32(cdgh, second);
  }
  abef = _mm_shuffle_epi32(abef, REVERSE);
  cdgh = _mm_shuffle_epi32(cdgh, REVERSE);
  _mm_storeu_si128(halves, _mm_unpacklo_epi64(abef, cdgh));
  _mm_storeu_si128(halves + 1, _mm_unpackhi_epi64(abef, cdgh));
}

static void compress(hash_state *state, const uint8_t *block) { compress_blocks(state, block, 1); }
static void compress_many(hash_state *state, const uint8_t *blocks, size_t count) {
  compress_blocks(state, blocks, count);
}

const hash_kind SHA224_BY_CPU = {compress,     hash_finish_narrow, 64, 28, .initial = {.narrow = SHA224_INITIAL_STATE},
                                 compress_many};
const hash_kind SHA256_BY_CPU = {compress,     hash_finish_narrow, 64, 32, .initial = {.narrow = SHA256_INITIAL_STATE},
                                 compress_many};
