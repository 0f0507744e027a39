#include "hash/shake256.h"

#include "keccak_constants.h"

static const uint64_t round_constants[] = KECCAK_ROUND_CONSTANTS;

#define EACH_OF_FIVE(i) UNROLLED for (unsigned i = 0; i < 5; i++)

static ALWAYS_INLINE uint64_t rotate_left(uint64_t lane, unsigned bits) {
  return lane << (bits % 64) | lane >> (-bits % 64);
}

/* Keccak-f[1600], with lane (x, y) at x + 5y. Once the loops are unrolled, every index and rotation is a constant. */
static NEVER_INLINE void permute(uint64_t state[25]) {
  uint64_t a[25], b[25], parity[5];
  copy_bytes(a, state, sizeof a);
  NOT_UNROLLED for (unsigned round = 0; round < COUNT_OF(round_constants); round++) {
    /* theta */
    EACH_OF_FIVE(x) parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    EACH_OF_FIVE(x) {
      const uint64_t effect = parity[(x + 4) % 5] ^ rotate_left(parity[(x + 1) % 5], 1);
      EACH_OF_FIVE(y) a[x + 5 * y] ^= effect;
    }
    /* rho and pi, which follow the same walk over the lanes */
    b[0] = a[0];
    UNROLLED for (unsigned t = 0, x = 1, y = 0; t < 24; t++) {
      const unsigned next_y = (2 * x + 3 * y) % 5;
      b[y + 5 * next_y] = rotate_left(a[x + 5 * y], (t + 1) * (t + 2) / 2);
      x = y, y = next_y;
    }
    /* chi */
    EACH_OF_FIVE(y) {
      EACH_OF_FIVE(x) a[x + 5 * y] = b[x + 5 * y] ^ (~b[(x + 1) % 5 + 5 * y] & b[(x + 2) % 5 + 5 * y]);
    }
    /* iota */
    a[0] ^= round_constants[round];
  }
  copy_bytes(state, a, sizeof a);
}

void shake256_absorb(hash_state *state, const uint8_t *block) {
  for (unsigned i = 0; i < SHAKE256_RATE / 8; i++) {
    uint64_t lane;
    copy_bytes(&lane, block + 8 * i, sizeof lane);
    state->sponge[i] ^= lane;
  }
  permute(state->sponge);
}

void shake256_finish(hash *h, uint8_t *digest) {
  __builtin_memset(h->block + h->filled, 0, SHAKE256_RATE - h->filled);
  h->block[h->filled] = 0x1f;
  h->block[SHAKE256_RATE - 1] |= 0x80;
  shake256_absorb(&h->state, h->block);
  copy_bytes(digest, h->state.sponge, h->kind->digest_bytes);
}
