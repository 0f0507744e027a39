#include "hash/sha512.h"

#include "sha512_constants.h"

static const uint64_t initial_state[8] = SHA512_INITIAL_STATE;
static const uint64_t round_constants[80] = SHA512_ROUND_CONSTANTS;

static ALWAYS_INLINE uint64_t rotate(uint64_t x, unsigned bits) { return x >> bits | x << (64 - bits); }

static ALWAYS_INLINE uint64_t load_big_endian(const uint8_t *bytes) {
  uint64_t value;
  copy_bytes(&value, bytes, 8);
  return __builtin_bswap64(value);
}

static ALWAYS_INLINE void store_big_endian(uint8_t *bytes, uint64_t value) {
  value = __builtin_bswap64(value);
  copy_bytes(bytes, &value, 8);
}

/* Eight rounds return the variables to their places. Each also extends the schedule, which overlaps with it. */
static ALWAYS_INLINE void eight_rounds(uint64_t v[8], uint64_t *w, const uint64_t *constants) {
  UNROLLED for (unsigned i = 0; i < 8; i++) {
    const uint64_t a = v[(8 - i) % 8], b = v[(9 - i) % 8], c = v[(10 - i) % 8];
    const uint64_t e = v[(12 - i) % 8], f = v[(13 - i) % 8], g = v[(14 - i) % 8], h = v[(15 - i) % 8];
    const uint64_t sum = h + constants[i] + w[i] + (g ^ (e & (f ^ g))) + rotate(e ^ rotate(e ^ rotate(e, 23), 4), 14);
    v[(11 - i) % 8] += sum;
    v[(15 - i) % 8] = sum + (b ^ ((a ^ b) & (b ^ c))) + rotate(a ^ rotate(a ^ rotate(a, 5), 6), 28);

    const uint64_t x = w[i + 1], y = w[i + 14];
    w[i + 16] = w[i] + w[i + 9] + (rotate(x ^ rotate(x, 7), 1) ^ x >> 7) + (rotate(y ^ rotate(y, 42), 19) ^ y >> 6);
  }
}

static NEVER_INLINE void compress(uint64_t state[8], const uint8_t *block) {
  uint64_t w[80 + 16], v[8]; /* The last sixteen are never used; one loop is half the code of two. */
  NOT_UNROLLED for (unsigned i = 0; i < 16; i++) w[i] = load_big_endian(block + 8 * i);
  UNROLLED for (unsigned i = 0; i < 8; i++) v[i] = state[i];
  NOT_UNROLLED for (unsigned round = 0; round < 80; round += 8) eight_rounds(v, w + round, round_constants + round);
  UNROLLED for (unsigned i = 0; i < 8; i++) state[i] += v[i];
}

void sha512_begin(sha512 *hash) {
  copy_bytes(hash->state, initial_state, sizeof initial_state);
  hash->length = 0;
}

NEVER_INLINE void sha512_add(sha512 *hash, const uint8_t *bytes, size_t length) {
  while (length > 0) {
    const size_t filled = hash->length % SHA512_BLOCK_BYTES;
    const size_t taken = smaller(length, SHA512_BLOCK_BYTES - filled);
    if (taken == SHA512_BLOCK_BYTES) {
      compress(hash->state, bytes);
    } else {
      copy_bytes(hash->block + filled, bytes, taken);
      if (filled + taken == SHA512_BLOCK_BYTES) compress(hash->state, hash->block);
    }
    hash->length += taken;
    bytes += taken;
    length -= taken;
  }
}

NEVER_INLINE void sha512_end(sha512 *hash, uint8_t digest[SHA512_BYTES]) {
  const size_t filled = hash->length % SHA512_BLOCK_BYTES;
  __builtin_memset(hash->block + filled, 0, SHA512_BLOCK_BYTES - filled);
  hash->block[filled] = 0x80;
  if (filled >= SHA512_BLOCK_BYTES - 16) {
    compress(hash->state, hash->block);
    __builtin_memset(hash->block, 0, SHA512_BLOCK_BYTES);
  }
  store_big_endian(hash->block + SHA512_BLOCK_BYTES - 16, hash->length >> 61);
  store_big_endian(hash->block + SHA512_BLOCK_BYTES - 8, hash->length << 3);
  compress(hash->state, hash->block);
  NOT_UNROLLED for (unsigned i = 0; i < 8; i++) store_big_endian(digest + 8 * i, hash->state[i]);
}
