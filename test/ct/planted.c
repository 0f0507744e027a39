/* The controls: a family whose operations leak their one secret byte, in the order of LEAKS in planted.ts. */
#include "base/secret.h"
#include "call/host_io.h"

typedef uint32_t leak(uint32_t secret);

static volatile uint32_t cells[256];

/* The control of the controls, which no checker may report. */
static uint32_t by_mask(uint32_t secret) { return (uint32_t)mask_from_bit(secret & 1) & 0x35; }

static uint32_t by_branch(uint32_t secret) {
  if (secret & 1) cells[0] = 1;
  return secret;
}

static uint32_t by_index(uint32_t secret) { return cells[secret] + secret; }

/* What a compiler makes of a masked scan: it selects between two addresses, and loads from one. */
static uint32_t by_address_select(uint32_t secret) {
  const uintptr_t first = (uintptr_t)opaque((uintptr_t)&cells[0]), second = (uintptr_t)opaque((uintptr_t)&cells[128]);
  return *(volatile uint32_t *)(__builtin_expect_with_probability(secret & 1, 1, 0.5) ? first : second) + secret;
}

static uint32_t by_dividend(uint32_t secret) { return secret / (uint32_t)opaque(7); }

static uint32_t by_remainder(uint32_t secret) { return (uint32_t)((int64_t)secret % (int64_t)opaque(7)); }

static uint32_t by_divisor(uint32_t secret) { return 1000 / (secret | 256); }

static uint32_t by_select(uint32_t secret) {
  const uint32_t first = cells[0], second = cells[1];
  return secret & 1 ? first : second;
}

static uint32_t by_vector_select(uint32_t secret) {
  typedef uint32_t vector __attribute__((vector_size(16)));
  static volatile vector vectors[3];
  const vector first = vectors[0], second = vectors[1];
  vectors[2] = secret & 1 ? first : second;
  return secret;
}

#ifdef __x86_64__
/* Written as instructions, so that no compiler can make them otherwise. Only the last lane has the secret. */
static __attribute__((target("avx512f"))) uint32_t by_gather(uint32_t secret) {
  const uint32_t indexes[16] = {[15] = secret};
  __asm__ volatile("vmovdqu32 %0, %%zmm25; kxnorw %%k0, %%k0, %%k3; vpgatherdd (%1, %%zmm25, 4), %%zmm0%{%%k3%}"
                   :
                   : "m"(indexes), "r"(cells)
                   : "xmm0", "xmm25", "k3");
  return secret;
}

static __attribute__((target("avx512f"))) uint32_t by_masked_load(uint32_t secret) {
  __asm__ volatile("kmovw %0, %%k3; vmovdqu32 (%1), %%zmm0%{%%k3%}" : : "r"(secret), "r"(cells) : "xmm0", "k3");
  return secret;
}
#endif

uint32_t planted_call(host_io *io) {
  static leak *const leaks[] = {
      by_mask,      by_branch,      by_index,  by_address_select, by_dividend,
      by_remainder, by_divisor,     by_select, by_vector_select,
#ifdef __x86_64__
      by_gather,    by_masked_load,
#endif
  };
  /* A module keeps its import only if something can call it. */
  if (io->request[4 * HEADER_FLAGS]) io->pull(io, 0, 0);
  const uint32_t result = leaks[io->request[4 * HEADER_OPERATION]](io->request[HEADER_BYTES]);
  __builtin_memset(io->response, 0, RESPONSE_HEADER_BYTES);
  io->response[RESPONSE_HEADER_BYTES] = (uint8_t)result;
  io->response_length = RESPONSE_HEADER_BYTES + 1;
  return OUTCOME_DONE;
}
