/* Reads a table at a secret index by reading all of it. */
#pragma once

#include "engine/shared/digits.h"

#if BATCH == 1
typedef uint32_t block __attribute__((vector_size(BLOCK_BYTES), may_alias));
#define BLOCK_OF(index) ((block){0} + (uint32_t)(index))
#else
typedef word block __attribute__((may_alias));
#define BLOCK_OF(index) (index)
#endif

/* Blocks gathered at a time: what the vector registers hold. */
#define BLOCKS_AT_ONCE 10

/* `size`, the bytes in an entry, is a constant and a multiple of the block's. */
static ALWAYS_INLINE void table_read(void *out, const void *table, size_t size, unsigned entries, digit index) {
  const size_t blocks = size / sizeof(block);
  /* Through memory, so that the compiler cannot tell that the lanes agree and compare them as scalars. */
  volatile block hidden = BLOCK_OF(index), hidden_one = (block){0} + 1;
  const block one = hidden_one;
  for (size_t first = 0; first < blocks; first += BLOCKS_AT_ONCE) {
    block found[BLOCKS_AT_ONCE] = {{0}}, distance = hidden;
    const block *entry = (const block *)table + first;
    NOT_UNROLLED for (unsigned i = 0; i < entries; i++, entry += blocks, distance -= one) {
#if defined(__arm__) && !defined(__ARM_NEON)
      /* With no vectors, a comparison becomes conditional instructions. */
      block mask = BLOCK_OF(mask_if_zero(distance[0]));
#elif defined(__AVX512F__) && !defined(__clang__)
      /* GCC turns a comparison into a vector by a load of ones under that mask. */
      block mask = -((~distance & (distance - one)) >> (8 * sizeof one[0] - 1));
#else
      block mask = (block)(distance == 0);
#endif
#if defined(__AVX512F__) && !defined(OPAQUE_THROUGH_MEMORY)
      /* Given the comparison, compilers mask the loads themselves, and a CPU may skip a load that is masked out. */
      __asm__("" : "+v"(mask));
#endif
      UNROLLED for (size_t j = 0; j < BLOCKS_AT_ONCE; j++) {
        if (first + j < blocks) found[j] |= entry[j] & mask;
      }
    }
    UNROLLED for (size_t j = 0; j < BLOCKS_AT_ONCE; j++) {
      if (first + j < blocks) ((block *)out)[first + j] = found[j];
    }
  }
}
