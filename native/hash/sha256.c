/* SHA-224 and SHA-256 (FIPS 180-4). */
#include "hash/hash.h"
#include "hash/words.h"
#include "sha2_constants.h"

static const uint32_t round_constants[64] = SHA256_ROUND_CONSTANTS;

/* Eight rounds return the variables to their places. Each also extends the schedule, which overlaps with it. */
static ALWAYS_INLINE void eight_rounds(uint32_t v[8], uint32_t *w, const uint32_t *constants) {
  UNROLLED for (unsigned i = 0; i < 8; i++) {
    const uint32_t a = v[(8 - i) % 8], b = v[(9 - i) % 8], c = v[(10 - i) % 8];
    const uint32_t e = v[(12 - i) % 8], f = v[(13 - i) % 8], g = v[(14 - i) % 8], h = v[(15 - i) % 8];
    const uint32_t sum =
        h + constants[i] + w[i] + (g ^ (e & (f ^ g))) + (rotate_32(e, 6) ^ rotate_32(e, 11) ^ rotate_32(e, 25));
    v[(11 - i) % 8] += sum;
    v[(15 - i) % 8] = sum + (b ^ ((a ^ b) & (b ^ c))) + (rotate_32(a, 2) ^ rotate_32(a, 13) ^ rotate_32(a, 22));

    const uint32_t x = w[i + 1], y = w[i + 14];
    w[i + 16] = w[i] + w[i + 9] + (rotate_32(x ^ rotate_32(x, 11), 7) ^ x >> 3) +
                (rotate_32(y ^ rotate_32(y, 2), 17) ^ y >> 10);
  }
}

static void compress(hash_state *state, const uint8_t *block) {
  uint32_t w[64 + 16], v[8]; /* The last sixteen are never used; one loop is half the code of two. */
  NOT_UNROLLED for (unsigned i = 0; i < 16; i++) w[i] = load_big_32(block + 4 * i);
  UNROLLED for (unsigned i = 0; i < 8; i++) v[i] = state->narrow[i];
  NOT_UNROLLED for (unsigned round = 0; round < 64; round += 8) eight_rounds(v, w + round, round_constants + round);
  UNROLLED for (unsigned i = 0; i < 8; i++) state->narrow[i] += v[i];
}

const hash_kind SHA224 = {compress, hash_finish_narrow, 64, 28, {.narrow = SHA224_INITIAL_STATE}};
const hash_kind SHA256 = {compress, hash_finish_narrow, 64, 32, {.narrow = SHA256_INITIAL_STATE}};
