/* SHA-224 and SHA-256 on ARMv8's SHA instructions. */
#include <arm_neon.h>

#include "hash/hash.h"
#include "sha2_constants.h"

static const uint32_t round_constants[64] = SHA256_ROUND_CONSTANTS;

static void compress(hash_state *state, const uint8_t *block) {
  const uint32x4_t first = vld1q_u32(state->narrow), second = vld1q_u32(state->narrow + 4);
  uint32x4_t abcd = first, efgh = second, w[16];
  UNROLLED for (unsigned i = 0; i < 16; i++) {
    if (i < 4) w[i] = vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(block + 16 * i)));
    else w[i] = vsha256su1q_u32(vsha256su0q_u32(w[i - 4], w[i - 3]), w[i - 2], w[i - 1]);
    const uint32x4_t input = vaddq_u32(w[i], vld1q_u32(round_constants + 4 * i)), before = abcd;
    abcd = vsha256hq_u32(before, efgh, input);
    efgh = vsha256h2q_u32(efgh, before, input);
  }
  vst1q_u32(state->narrow, vaddq_u32(abcd, first));
  vst1q_u32(state->narrow + 4, vaddq_u32(efgh, second));
}

const hash_kind SHA224_BY_CPU = {compress, hash_finish_narrow, 64, 28, .initial = {.narrow = SHA224_INITIAL_STATE}};
const hash_kind SHA256_BY_CPU = {compress, hash_finish_narrow, 64, 32, .initial = {.narrow = SHA256_INITIAL_STATE}};
