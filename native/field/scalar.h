/* Arithmetic mod the group order r, on the generic Montgomery field. Values enter and leave as plain numbers. */
#pragma once

#include "field/constants.h"

static const word scalar_modulus[] = SCALAR_DATA;
static const unsigned sc_offsets[SC_LIMBS] = SC_OFFSETS;

/* Long inputs are read in pieces of this many bytes, each shorter than r. */
#define SCALAR_PIECE_BYTES ((ORDER_BITS - 1) / 8)

static NEVER_INLINE void sc_set(sc *out, const number *value) {
  UNROLLED for (unsigned i = 0; i < SC_LIMBS; i++) {
    const unsigned end = i + 1 < SC_LIMBS ? sc_offsets[i + 1] : ORDER_BITS;
    out->limb[i] = (word)number_bits(value, sc_offsets[i], end - sc_offsets[i]);
  }
}

static NEVER_INLINE void sc_get(number *out, const sc *a) {
  sc normal;
  sc_normalize(&normal, a, scalar_modulus);
  *out = NUMBER_ZERO;
  UNROLLED for (unsigned i = 0; i < SC_LIMBS; i++) number_put_bits(out, sc_offsets[i], (uint64_t)normal.limb[i]);
  number_reduce_once(out, &GROUP_ORDER);
}

/* sum <- sum * factor / R + addend, where R is Montgomery's constant. */
static NEVER_INLINE void sc_step(sc *sum, const number *factor, const number *addend) {
  sc operand;
  sc_set(&operand, factor);
  sc_multiply(sum, sum, &operand, scalar_modulus);
  if (!addend) return;
  sc_set(&operand, addend);
  sc_add(sum, sum, &operand, scalar_modulus);
}

/* A little-endian integer of any public, non-zero length, mod r. */
static NEVER_INLINE void scalar_reduce(number *out, const uint8_t *bytes, size_t length) {
  static const number shift = SCALAR_PIECE_SHIFT; /* 2^(8 SCALAR_PIECE_BYTES) R */
  size_t position = (length - 1) / SCALAR_PIECE_BYTES * SCALAR_PIECE_BYTES;
  number piece = number_from_bytes(bytes + position, length - position);
  sc sum;
  sc_set(&sum, &piece);
  while (position > 0) {
    position -= SCALAR_PIECE_BYTES;
    piece = number_from_bytes(bytes + position, SCALAR_PIECE_BYTES);
    sc_step(&sum, &shift, &piece);
  }
  sc_get(out, &sum);
}

/* a*b + c mod r, for values below r. */
static NEVER_INLINE void scalar_multiply_add(number *out, const number *a, const number *b, const number *c) {
  static const number r_squared = SCALAR_R_SQUARED;
  sc sum;
  sc_set(&sum, a);
  sc_step(&sum, &r_squared, NULL);
  sc_step(&sum, b, c);
  sc_get(out, &sum);
}
