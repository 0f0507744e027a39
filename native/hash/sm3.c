/* SM3 (GB/T 32905). Its padding is SHA-256's. */
#include "hash/hash.h"
#include "hash/words.h"

static ALWAYS_INLINE uint32_t left(uint32_t x, unsigned bits) { return x << (bits % 32) | x >> (-bits % 32); }

static ALWAYS_INLINE uint32_t p_0(uint32_t x) { return x ^ left(x, 9) ^ left(x, 17); }
static ALWAYS_INLINE uint32_t p_1(uint32_t x) { return x ^ left(x, 15) ^ left(x, 23); }

/* Round j. The words A to H are not moved: their places in `v` turn by one each round, within each half. */
static ALWAYS_INLINE void sm3_round(uint32_t v[8], uint32_t w[68], unsigned j, unsigned turn, int is_late) {
  uint32_t *a = &v[-turn % 4], *b = &v[(1 - turn) % 4], *c = &v[(2 - turn) % 4], *d = &v[(3 - turn) % 4];
  uint32_t *e = a + 4, *f = b + 4, *g = c + 4, *h = d + 4;
  const unsigned next = j + 4;
  if (next >= 16)
    w[next] = p_1(w[next - 16] ^ w[next - 9] ^ left(w[next - 3], 15)) ^ left(w[next - 13], 7) ^ w[next - 6];
  const uint32_t ss1 = left(left(*a, 12) + *e + left(is_late ? 0x7a879d8a : 0x79cc4519, j), 7);
  const uint32_t ff = is_late ? (*a & *b) | (*c & (*a | *b)) : *a ^ *b ^ *c;
  const uint32_t gg = is_late ? *g ^ (*e & (*f ^ *g)) : *e ^ *f ^ *g;
  *d += ff + (ss1 ^ left(*a, 12)) + (w[j] ^ w[next]);
  *h = p_0(*h + gg + ss1 + w[j]);
  *b = left(*b, 9);
  *f = left(*f, 19);
}

static void compress(hash_state *state, const uint8_t *block) {
  uint32_t v[8], w[68];
  copy_bytes(v, state->narrow, sizeof v);
  for (unsigned j = 0; j < 16; j++) w[j] = load_big_32(block + 4 * j);
  NOT_UNROLLED for (unsigned j = 0; j < 16; j += 4) {
    UNROLLED for (unsigned turn = 0; turn < 4; turn++) sm3_round(v, w, j + turn, turn, 0);
  }
  NOT_UNROLLED for (unsigned j = 16; j < 64; j += 4) {
    UNROLLED for (unsigned turn = 0; turn < 4; turn++) sm3_round(v, w, j + turn, turn, 1);
  }
  for (unsigned i = 0; i < 8; i++) state->narrow[i] ^= v[i];
}

const hash_kind SM3 = {
    compress,
    hash_finish_narrow,
    64,
    32,
    .initial = {.narrow = {0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600, 0xa96f30bc, 0x163138aa, 0xe38dee4d,
                           0xb0fb0e4e}},
};
