/*
 * Sign-aligned columns (Faz-Hernandez, Longa and Sanchez), the recoding behind GLV-SAC and the mLSB-set comb.
 *
 * The first row is an odd number in digits +-1. In each other row, a digit is 0 or has its column's sign. A column
 * holds that sign in bit 0, set for minus, and in bit j whether row j's digit is not zero.
 */
#pragma once

#include "engine/shared/digits.h"

/* The first row, for k | 1. The top digit has k's sign, and the digits below it are k's bits from 1 up. */
static inline void align_signs(digit *columns, unsigned length, const lane_scalars *k, digit negative) {
  NOT_UNROLLED for (unsigned i = 0; i < length - 1; i++) columns[i] = scalar_bit(k, i + 1) ^ 1;
  columns[length - 1] = negative;
}

/* Another row, from k's bits at `start` and a carry: a digit of -1 is paid for by adding one above it. */
static inline digit align_row(digit *columns, unsigned length, unsigned row, const lane_scalars *k, unsigned start,
                              digit carry) {
  NOT_UNROLLED for (unsigned i = 0; i < length; i++) {
    const digit bit = scalar_bit(k, start + i), nonzero = bit ^ carry;
    carry = (bit & carry) | (nonzero & columns[i]);
    columns[i] |= nonzero << row;
  }
  return carry;
}

/*
 * GLV-SAC for any dimension: algorithm 1, and algorithm 3 for sub-scalars in two's complement. It represents
 * parts[0] | 1. Parts that are not negative need one digit more than they have bits. Signed ones need two: the top two
 * columns then have opposite signs, so they can absorb the -1, 0 or 1 that a row has left.
 *
 * Algorithm 3 prints the top digit as 1. It must be the aligner's sign, or the row could never be negative.
 */
static inline void glv_sac_recode(digit *columns, unsigned length, const lane_scalars *parts, unsigned dimension) {
  align_signs(columns, length, &parts[0], scalar_bit(&parts[0], length));
  NOT_UNROLLED for (unsigned row = 1; row < dimension; row++)
      align_row(columns, length, row, &parts[row], 0, (digit){0});
}

/*
 * Their section 3.2, for dimension 2 and width 2: the table index of two columns, whose sign is the upper one's.
 * The entries are P - Q, P, P + Q, P + 2Q, 3P, 3P + Q, 3P + 2Q and 3P + 3Q.
 */
static inline digit glv_sac_index(digit upper, digit lower) {
  const digit differ = (upper ^ lower) & 1, lower_digit = lower >> 1;
  return 4 - 3 * differ + (upper & 2) + lower_digit - 2 * (lower_digit & differ);
}
