/*
 * The compression function of FIPS 180-4, sections 6.2.2 and 6.4.2, for either size of word. The includer defines
 * sha_word, round_constants, the four sigma functions, load_word, and STATE, the member of hash_state.
 */
#pragma once

#include "hash/hash.h"

#define ROUNDS COUNT_OF(round_constants)

/* Eight rounds return the variables to their places. Each also extends the schedule, which overlaps with it. */
static ALWAYS_INLINE void eight_rounds(sha_word v[8], sha_word *w, const sha_word *constants) {
  UNROLLED for (unsigned i = 0; i < 8; i++) {
    const sha_word a = v[(8 - i) % 8], b = v[(9 - i) % 8], c = v[(10 - i) % 8];
    const sha_word e = v[(12 - i) % 8], f = v[(13 - i) % 8], g = v[(14 - i) % 8], h = v[(15 - i) % 8];
    const sha_word sum = h + constants[i] + w[i] + (g ^ (e & (f ^ g))) + big_sigma_1(e);
    v[(11 - i) % 8] += sum;
    v[(15 - i) % 8] = sum + (b ^ ((a ^ b) & (b ^ c))) + big_sigma_0(a);
    w[i + 16] = w[i] + w[i + 9] + small_sigma_0(w[i + 1]) + small_sigma_1(w[i + 14]);
  }
}

static void compress(hash_state *state, const uint8_t *block) {
  sha_word w[ROUNDS + 16], v[8]; /* The last sixteen are never used; one loop is half the code of two. */
  NOT_UNROLLED for (unsigned i = 0; i < 16; i++) w[i] = load_word(block + sizeof(sha_word) * i);
  UNROLLED for (unsigned i = 0; i < 8; i++) v[i] = state->STATE[i];
  NOT_UNROLLED for (unsigned round = 0; round < ROUNDS; round += 8) eight_rounds(v, w + round, round_constants + round);
  UNROLLED for (unsigned i = 0; i < 8; i++) state->STATE[i] += v[i];
}
