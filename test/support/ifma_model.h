/*
 * The AVX-512 instructions of machine/ifma.h in plain C, after the Intel manual's definitions, for CPUs that lack them.
 * Like the instructions, these have no branch or address that depends on an operand. They stay out of line because an
 * engine has thousands of them.
 */
#pragma once

#define MODEL static __attribute__((noinline, unused))
#define LOW_52_BITS ((UINT64_C(1) << 52) - 1)

/* VPMADD52LUQ and VPMADD52HUQ ignore the top 12 bits of each factor, and their sums wrap around at 64 bits. */
MODEL word model_madd_52(word sum, word a, word b, unsigned shift) {
  for (unsigned lane = 0; lane < WORD_LANES; lane++) {
    const unsigned __int128 product = (unsigned __int128)(a[lane] & LOW_52_BITS) * (b[lane] & LOW_52_BITS);
    sum[lane] += (uint64_t)(product >> shift) & LOW_52_BITS;
  }
  return sum;
}

#define MADD_52_LOW(sum, a, b) model_madd_52(sum, a, b, 0)
#define MADD_52_HIGH(sum, a, b) model_madd_52(sum, a, b, 52)

#if !ENGINE_QUAD
/* VPERMT2Q reads the low four bits of each index. */
MODEL word lookup_16(const cell row[16], word index) {
  word found = {0};
  for (unsigned i = 0; i < 16; i++) {
    const word matches = -((((index & 15) ^ i) - 1) >> 63);
    found |= matches & row[i];
  }
  return found;
}
#endif
