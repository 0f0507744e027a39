/* SHA-224 and SHA-256 on the CPU's SHA instructions, which keep the state as (A, B, E, F) and (C, D, G, H). */
#include <immintrin.h>

#include "hash/hash.h"
#include "sha2_constants.h"

static const ALIGNED(16) uint32_t round_constants[64] = SHA256_ROUND_CONSTANTS;

static ALWAYS_INLINE __m128i swap_bytes(__m128i words) {
  return _mm_shuffle_epi8(words, _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3));
}

static ALWAYS_INLINE void compress_blocks(hash_state *state, const uint8_t *block, size_t count) {
  enum { REVERSE = 0x1b };
  __m128i *halves = (__m128i *)state->narrow;
  const __m128i abcd = _mm_loadu_si128(halves), efgh = _mm_loadu_si128(halves + 1);
  __m128i abef = _mm_shuffle_epi32(_mm_unpacklo_epi64(abcd, efgh), REVERSE);
  __m128i cdgh = _mm_shuffle_epi32(_mm_unpackhi_epi64(abcd, efgh), REVERSE);

  NOT_UNROLLED for (; count > 0; count--, block += 64) {
    const __m128i first = abef, second = cdgh;
    __m128i w[16];
    UNROLLED for (unsigned i = 0; i < 16; i++) {
      if (i < 4) {
        w[i] = swap_bytes(_mm_loadu_si128((const __m128i *)block + i));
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

/*
 * In HMAC, each hash waits for the digest before it. A load that spans several stores stalls, so this pads the block
 * and writes the digest in whole vectors.
 */
static void finish_in_vectors(hash *h, uint8_t *digest) {
  if (h->filled >= 56) return hash_finish_narrow(h, digest);
  const __m128i end = _mm_set1_epi8((char)h->filled);
  __m128i block[4], places = _mm_set_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
  UNROLLED for (unsigned i = 0; i < 4; i++, places = _mm_add_epi8(places, _mm_set1_epi8(16))) {
    block[i] = _mm_slli_epi16(_mm_abs_epi8(_mm_cmpeq_epi8(places, end)), 7);
    if (16 * i < h->filled) block[i] |= _mm_loadu_si128((const __m128i *)h->block + i) & _mm_cmplt_epi8(places, end);
  }
  block[3] |= _mm_set_epi64x((long long)__builtin_bswap64(h->length << 3), 0);
  compress_blocks(&h->state, (const uint8_t *)block, 1);
  for (unsigned i = 0; i < 2; i++)
    _mm_storeu_si128((__m128i *)digest + i, swap_bytes(_mm_loadu_si128((const __m128i *)h->state.narrow + i)));
}

const hash_kind SHA224_BY_CPU = {compress,     hash_finish_narrow, 64, 28, .initial = {.narrow = SHA224_INITIAL_STATE},
                                 compress_many};
const hash_kind SHA256_BY_CPU = {compress,     finish_in_vectors, 64, 32, .initial = {.narrow = SHA256_INITIAL_STATE},
                                 compress_many};
