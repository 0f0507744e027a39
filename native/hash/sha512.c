/* SHA-384 and SHA-512 (FIPS 180-4). */
#include "hash/hash.h"
#include "hash/words.h"
#include "sha2_constants.h"

static const uint64_t round_constants[80] = SHA512_ROUND_CONSTANTS;

/* Eight rounds return the variables to their places. Each also extends the schedule, which overlaps with it. */
static ALWAYS_INLINE void eight_rounds(uint64_t v[8], uint64_t *w, const uint64_t *constants) {
  UNROLLED for (unsigned i = 0; i < 8; i++) {
    const uint64_t a = v[(8 - i) % 8], b = v[(9 - i) % 8], c = v[(10 - i) % 8];
    const uint64_t e = v[(12 - i) % 8], f = v[(13 - i) % 8], g = v[(14 - i) % 8], h = v[(15 - i) % 8];
    const uint64_t sum =
        h + constants[i] + w[i] + (g ^ (e & (f ^ g))) + rotate_64(e ^ rotate_64(e ^ rotate_64(e, 23), 4), 14);
    v[(11 - i) % 8] += sum;
    v[(15 - i) % 8] = sum + (b ^ ((a ^ b) & (b ^ c))) + rotate_64(a ^ rotate_64(a ^ rotate_64(a, 5), 6), 28);

    const uint64_t x = w[i + 1], y = w[i + 14];
    w[i + 16] =
        w[i] + w[i + 9] + (rotate_64(x ^ rotate_64(x, 7), 1) ^ x >> 7) + (rotate_64(y ^ rotate_64(y, 42), 19) ^ y >> 6);
  }
}

static void compress(hash_state *state, const uint8_t *block) {
  uint64_t w[80 + 16], v[8]; /* The last sixteen are never used; one loop is half the code of two. */
  NOT_UNROLLED for (unsigned i = 0; i < 16; i++) w[i] = load_big_64(block + 8 * i);
  UNROLLED for (unsigned i = 0; i < 8; i++) v[i] = state->wide[i];
  NOT_UNROLLED for (unsigned round = 0; round < 80; round += 8) eight_rounds(v, w + round, round_constants + round);
  UNROLLED for (unsigned i = 0; i < 8; i++) state->wide[i] += v[i];
}

const hash_kind SHA384 = {compress, hash_finish_wide, 128, 48, {.wide = SHA384_INITIAL_STATE}};
const hash_kind SHA512 = {compress, hash_finish_wide, 128, 64, {.wide = SHA512_INITIAL_STATE}};
