/*
 * The AVX-512 instructions of machine/ifma.h in plain C, after the Intel manual's definitions, for CPUs that lack them.
 * Like the instructions, these have no branch or address that depends on an operand. They stay out of line because an
 * engine has thousands of them.
 */
#pragma once

#define MODEL static __attribute__((noinline, unused))
#define LOW_BITS(count) ((UINT64_C(1) << (count)) - 1)

/* VPMADD52LUQ and VPMADD52HUQ ignore the top 12 bits of each factor, and their sums wrap around at 64 bits. */
MODEL word model_madd_52_low(word sum, word a, word b) { return sum + ((a * b) & LOW_BITS(52)); }

/* By halves of 26 bits, whose products fit the lanes that the CPU does have. */
MODEL word model_madd_52_high(word sum, word a, word b) {
  const word a0 = a & LOW_BITS(26), a1 = (a >> 26) & LOW_BITS(26);
  const word b0 = b & LOW_BITS(26), b1 = (b >> 26) & LOW_BITS(26);
  return sum + a1 * b1 + ((a1 * b0 + a0 * b1 + (a0 * b0 >> 26)) >> 26);
}

#define MADD_52_LOW model_madd_52_low
#define MADD_52_HIGH model_madd_52_high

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
