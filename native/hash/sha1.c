/* SHA-1 (FIPS 180-4), only to verify old signatures. */
#include "hash/hash.h"
#include "hash/words.h"

static void compress(hash_state *state, const uint8_t *block) {
  static const uint32_t constants[] = {0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
  uint32_t *v = state->narrow, w[80], a = v[0], b = v[1], c = v[2], d = v[3], e = v[4];
  NOT_UNROLLED for (unsigned t = 0; t < 80; t++) {
    w[t] = t < 16 ? load_big_32(block + 4 * t) : rotate_32(w[t - 3] ^ w[t - 8] ^ w[t - 14] ^ w[t - 16], 31);
    const uint32_t mixed = t < 20 ? d ^ (b & (c ^ d)) : t / 20 == 2 ? c ^ ((b ^ c) & (c ^ d)) : b ^ c ^ d;
    const uint32_t next = rotate_32(a, 27) + mixed + e + constants[t / 20] + w[t];
    e = d, d = c, c = rotate_32(b, 2), b = a, a = next;
  }
  v[0] += a, v[1] += b, v[2] += c, v[3] += d, v[4] += e;
}

const hash_kind SHA1 = {compress, hash_finish_narrow, 64, 20,
                        .initial = {.narrow = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0}}};
