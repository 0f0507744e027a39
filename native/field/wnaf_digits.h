/* Width-w non-adjacent forms of public scalars. */
#pragma once

#include "field/number.h"

typedef int16_t wnaf_digits[NUMBER_BITS + 1];

/* A digit needs 32 bits. One reading takes this many more, so that it serves several. Wasm keeps the shorter code. */
#ifdef __wasm__
#define WNAF_REACH 0
#else
#define WNAF_REACH 31
#endif

/* Odd digits below 2^(width - 1) in size, for bits [start, end) of k. Returns how many places they take. */
static NEVER_INLINE unsigned wnaf_recode_vartime(wnaf_digits digits, const number *k, unsigned start, unsigned end,
                                                 unsigned width) {
  __builtin_memset(digits, 0, sizeof(wnaf_digits));
  unsigned places = 0;
  uint64_t carry = 0;
  for (unsigned position = start; position < end || carry;) {
    const unsigned reach = position + WNAF_REACH;
    uint64_t bits =
        (position < end ? number_bits(k, position, (unsigned)smaller(WNAF_REACH + 32, end - position)) : 0) + carry;
    do {
      const unsigned zeros = (unsigned)__builtin_ctzll(bits | 1 << 16);
      position += zeros;
      if (zeros == 16) break;
      const int value = (int)(bits >> zeros) & ((1 << width) - 1);
      carry = (uint64_t)value >> (width - 1);
      digits[position - start] = (int16_t)(value - (int)(carry << width));
      places = position - start + 1;
      position += width;
      bits = (bits >> width >> zeros) + carry;
    } while (WNAF_REACH > 0 && position <= reach);
  }
  return places;
}
