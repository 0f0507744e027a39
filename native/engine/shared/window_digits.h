/* One scalar as odd signed digits of w bits, a digit for each row of a table. */
#pragma once

#include "field/modulus.h"

#define WINDOW_ROWS(bits, w) (((unsigned)(bits) + (w) - 1) / (w))
#define WINDOW_ROW_ENTRIES(w) (1u << ((w) - 1))

/* Each row's digit is +-(2i + 1). It is kept as 2i, plus 1 if it is negative. */
typedef struct {
  uint16_t at[NUMBER_BITS / 2];
  unsigned rows;
} window_digits;

/*
 * Recodes a scalar below r, in constant time, as odd_digits.h does (Bos et al., algorithm 6). An even k becomes r - k
 * with every sign flipped, so the digits add up to k or to k - r. There may be up to three more `rows` than r needs.
 */
static inline void window_digits_of(window_digits *out, const number *k, const modulus *r, unsigned w, unsigned rows) {
  *out = (window_digits){.rows = rows};
  number odd[2] = {0}; /* The second is there for the last digits to overrun. */
  const uint64_t is_even = scalar_make_odd(odd, k, r);
  NOT_UNROLLED for (unsigned row = 0, position = 1; row < rows; row++, position += w) {
    uint32_t bits;
    copy_bytes(&bits, (const uint8_t *)odd + position / 8, sizeof bits);
    bits >>= position % 8;
    const uint32_t negative = (row + 1 < rows) & ~bits >> (w - 1);
    const uint32_t index = (bits ^ (uint32_t)mask_from_bit(negative)) & (WINDOW_ROW_ENTRIES(w) - 1);
    out->at[row] = (uint16_t)(2 * index + (negative ^ is_even));
  }
}
