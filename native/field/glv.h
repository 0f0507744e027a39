/*
 * Splits a scalar along a curve's endomorphisms, in constant time: k = the sum of parts[j] times eigenvalue j, mod r.
 * It subtracts from (k, 0, ...) the nearest vector of the lattice whose rows are GLV_BASIS, by Babai's rounding.
 * Each part is below 2^GLV_BITS in size. Negative numbers, here and in the basis, are in two's complement.
 */
#pragma once

#include "field/number.h"

/* A piece is as much of a number as the CPU multiplies at once. */
#if UINTPTR_MAX > UINT32_MAX
typedef uint64_t piece;
typedef unsigned __int128 piece_product;
#else
typedef uint32_t piece;
typedef uint64_t piece_product;
#endif

#define PIECE_BITS (8 * sizeof(piece))
#define NUMBER_PIECES (NUMBER_BITS / PIECE_BITS)

/* Gives the whole product. */
static NEVER_INLINE void number_multiply_wide(piece out[2 * NUMBER_PIECES], const number *a, const number *b) {
  piece left[NUMBER_PIECES], right[NUMBER_PIECES];
  copy_bytes(left, a, sizeof left);
  copy_bytes(right, b, sizeof right);
  __builtin_memset(out, 0, sizeof left);
  NOT_UNROLLED for (unsigned i = 0; i < NUMBER_PIECES; i++) {
    piece_product sum = 0;
    UNROLLED for (unsigned j = 0; j < NUMBER_PIECES; j++) {
      sum = (piece_product)left[i] * right[j] + out[i + j] + (piece)(sum >> PIECE_BITS);
      out[i + j] = (piece)sum;
    }
    out[i + NUMBER_PIECES] = (piece)(sum >> PIECE_BITS);
  }
}

static NEVER_INLINE void glv_decompose(number parts[GLV_DIMENSION], const number *k) {
  static const number rounding[GLV_DIMENSION] = GLV_ROUNDING, basis[GLV_DIMENSION][GLV_DIMENSION] = GLV_BASIS;
  _Static_assert(GLV_SHIFT % 8 == 0 && GLV_SHIFT >= NUMBER_BITS, "a quotient is the last bytes of a product");
  for (unsigned j = 0; j < GLV_DIMENSION; j++) parts[j] = j == 0 ? *k : NUMBER_ZERO;
  NOT_UNROLLED for (unsigned i = 0; i < GLV_DIMENSION; i++) {
    piece product[2 * NUMBER_PIECES];
    number_multiply_wide(product, k, &rounding[i]);
    number c = number_from_bytes((const uint8_t *)product + GLV_SHIFT / 8, sizeof product - GLV_SHIFT / 8);
    number_add(&c, &c, &(number){{((const uint8_t *)product)[GLV_SHIFT / 8 - 1] >> 7}});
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
