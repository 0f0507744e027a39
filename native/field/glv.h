/*
 * Splits a scalar along a curve's endomorphisms, in constant time: k = the sum of parts[j] times eigenvalue j, mod r.
 * It subtracts from (k, 0, ...) the nearest vector of the lattice whose rows are GLV_BASIS, by Babai's rounding.
 * Each part is below 2^GLV_BITS in size. Negative numbers, here and in the basis, are in two's complement.
 */
#pragma once

#include "field/number.h"

#define NUMBER_PIECES (2 * NUMBER_WORDS)

/* The whole product, in 32-bit pieces. */
static NEVER_INLINE void number_multiply_wide(uint32_t out[2 * NUMBER_PIECES], const number *a, const number *b) {
  uint32_t left[NUMBER_PIECES], right[NUMBER_PIECES];
  copy_bytes(left, a, sizeof left);
  copy_bytes(right, b, sizeof right);
  __builtin_memset(out, 0, sizeof left);
  NOT_UNROLLED for (unsigned i = 0; i < NUMBER_PIECES; i++) {
    uint64_t sum = 0;
    UNROLLED for (unsigned j = 0; j < NUMBER_PIECES; j++) {
      sum = (uint64_t)left[i] * right[j] + out[i + j] + (sum >> 32);
      out[i + j] = (uint32_t)sum;
    }
    out[i + NUMBER_PIECES] = (uint32_t)(sum >> 32);
  }
}

static NEVER_INLINE void glv_decompose(number parts[GLV_DIMENSION], const number *k) {
  static const number rounding[GLV_DIMENSION] = GLV_ROUNDING, basis[GLV_DIMENSION][GLV_DIMENSION] = GLV_BASIS;
  _Static_assert(GLV_SHIFT % 32 == 0 && GLV_SHIFT >= NUMBER_BITS, "a quotient is the last pieces of a product");
  for (unsigned j = 0; j < GLV_DIMENSION; j++) parts[j] = j == 0 ? *k : NUMBER_ZERO;
  NOT_UNROLLED for (unsigned i = 0; i < GLV_DIMENSION; i++) {
    uint32_t product[2 * NUMBER_PIECES];
    number_multiply_wide(product, k, &rounding[i]);
    number c = number_from_bytes((const uint8_t *)product + GLV_SHIFT / 8, sizeof product - GLV_SHIFT / 8);
    number_add(&c, &c, &(number){{product[GLV_SHIFT / 32 - 1] >> 31}});
    NOT_UNROLLED for (unsigned j = 0; j < GLV_DIMENSION; j++) {
      number_multiply_wide(product, &c, &basis[i][j]);
      const number term = number_from_bytes((const uint8_t *)product, sizeof term);
      number_subtract(&parts[j], &parts[j], &term);
    }
  }
}

/* Replaces a part by its size. Returns whether it was negative. */
static inline int glv_take_sign_vartime(number *part) {
  const int negative = (int)number_bits(part, NUMBER_BITS - 1, 1);
  if (negative) number_subtract(part, &NUMBER_ZERO, part);
  return negative;
}
