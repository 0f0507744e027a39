/* SHA-384 and SHA-512 with BMI2's rotations, while AVX2 extends the schedules of two blocks, two words of each at a
 * time. */
#include "base/secret.h"
#include "hash/hash.h"
#include "hash/words.h"
#include "sha2_constants.h"

typedef uint64_t quad __attribute__((vector_size(32), may_alias));

static const uint64_t round_constants[80] = SHA512_ROUND_CONSTANTS;

static ALWAYS_INLINE quad rotate_quad(quad x, unsigned bits) { return x >> bits | x << (64 - bits); }

/* For each block, the second word of `a` and the first of `b`. */
static ALWAYS_INLINE quad between(quad a, quad b) { return (quad){a[1], b[0], a[3], b[2]}; }

static ALWAYS_INLINE quad plus_constants(quad w, const uint64_t *k) { return w + (quad){k[0], k[1], k[0], k[1]}; }

/* Each round turns the variables one place. `inputs` are two words of the schedule, plus their constants. */
static ALWAYS_INLINE void two_rounds(uint64_t v[8], unsigned pair, const volatile uint64_t *inputs) {
  UNROLLED for (unsigned i = 2 * pair; i < 2 * pair + 2; i++) {
    const uint64_t a = v[(16 - i) % 8], b = v[(17 - i) % 8], c = v[(18 - i) % 8];
    const uint64_t e = v[(20 - i) % 8], f = v[(21 - i) % 8], g = v[(22 - i) % 8], h = v[(23 - i) % 8];
    /* The barrier keeps the terms that are known early out of the chain from one e to the next. */
    const uint64_t early = opaque(h + inputs[i % 2]);
    const uint64_t sum = opaque(early + (g ^ (e & (f ^ g)))) + (rotate_64(e, 14) ^ rotate_64(e, 18) ^ rotate_64(e, 41));
    v[(19 - i) % 8] += sum;
    v[(23 - i) % 8] = sum + (b ^ ((a ^ b) & (b ^ c))) + (rotate_64(a, 28) ^ rotate_64(a, 34) ^ rotate_64(a, 39));
  }
}

/* One block, or two. */
static NEVER_INLINE void compress_pair(hash_state *state, const uint8_t *first, const uint8_t *second) {
  /* Through memory, since taking a word out of a vector costs more than loading it. */
  volatile union {
    quad both;
    uint64_t of[2][2];
  } inputs[40], *next = inputs;
  const uint64_t *k = round_constants;
  quad w[8];
  uint64_t v[8];
  UNROLLED for (unsigned i = 0; i < 8; i++) {
    const uint8_t *a = first + 16 * i, *b = second + 16 * i;
    w[i] = (quad){load_big_64(a), load_big_64(a + 8), load_big_64(b), load_big_64(b + 8)};
    next[i].both = plus_constants(w[i], k + 2 * i);
    v[i] = state->wide[i];
  }
  NOT_UNROLLED for (; next < inputs + 32; next += 8, k += 16) {
    UNROLLED for (unsigned i = 0; i < 8; i++) {
      const quad early = between(w[i], w[(i + 1) % 8]), late = w[(i + 7) % 8];
      w[i] += between(w[(i + 4) % 8], w[(i + 5) % 8]) + (rotate_quad(early, 1) ^ rotate_quad(early, 8) ^ early >> 7) +
              (rotate_quad(late, 19) ^ rotate_quad(late, 61) ^ late >> 6);
      next[8 + i].both = plus_constants(w[i], k + 16 + 2 * i);
      two_rounds(v, i, next[i].of[0]);
    }
  }
  for (unsigned block = 0; block < (second == first ? 1u : 2u); block++, next = inputs) {
    NOT_UNROLLED for (; next < inputs + 40; next += 4) {
      UNROLLED for (unsigned i = 0; i < 4; i++) two_rounds(v, i, next[i].of[block]);
    }
    UNROLLED for (unsigned i = 0; i < 8; i++) v[i] = state->wide[i] += v[i];
  }
}

static void compress(hash_state *state, const uint8_t *block) { compress_pair(state, block, block); }

static void compress_many(hash_state *state, const uint8_t *blocks, size_t count) {
  for (size_t i = 0; i < count; i += 2)
    compress_pair(state, blocks + 128 * i, blocks + 128 * smaller(i + 1, count - 1));
}

const hash_kind SHA384_BY_CPU = {compress, hash_finish_wide, 128, 48, {.wide = SHA384_INITIAL_STATE}, compress_many};
const hash_kind SHA512_BY_CPU = {compress, hash_finish_wide, 128, 64, {.wide = SHA512_INITIAL_STATE}, compress_many};
