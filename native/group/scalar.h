/*
 * Scalars: numbers below the group's order r. Every function is constant time in them, unless its name ends in
 * _vartime, and an output may be an input. The form's context.h gives r, and how long scalars are and in which byte
 * order.
 */
#pragma once

#if FORM_IS_EDWARDS
#include "group/edwards/scalars.h"
#else
#include "group/weierstrass/context.h"
#endif

/* Writes a scalar in the curve's length and byte order, or zeros where the mask is set. */
static inline void scalar_write(call *call, uint8_t *bytes, const number *k, uint64_t failed);

#if FORM_IS_EDWARDS
/* Writes any number in ENCODED_BYTES, little-endian. That may be one byte more than the field has. */
static void number_encode(uint8_t *bytes, const number *a);

/* Reads a secret key with bit `top` set and the bits above it cleared, and gives that over the cofactor h. */
static inline number clamped_quotient(const uint8_t *bytes, unsigned top);

/* out <- hq mod r, for q below 2r. */
static void times_cofactor(number *out, const number *quotient);
#else
/* These give the curve's p, and the bytes in its scalars. */
static const number *prime_of(const call *call);
static size_t scalar_bytes(const call *call);

/* These read and write any number in `length` big-endian bytes. The second writes zeros where the mask is set. */
static void number_read(number *out, const uint8_t *bytes, size_t length);
static void number_write(uint8_t *bytes, size_t length, const number *a, uint64_t failed);
#endif

/* Gives r, which is public. */
static inline const number *order_of(const call *call) { return &order_field(call)->modulus->value; }

/* From scalar_bytes of any value. Returns a mask, set if it is not below r; the scalar is then zero. */
static NEVER_INLINE uint64_t scalar_read(call *call, number *out, const uint8_t *bytes) {
  const uint64_t too_long = scalar_load(call, out, bytes);
  number_select(out, too_long, order_of(call), out);
  return number_zero_unless_below(out, order_of(call));
}

/* The same, but the mask is also set for zero. */
static inline uint64_t nonzero_scalar_read(call *call, number *out, const uint8_t *bytes) {
  scalar_read(call, out, bytes);
  return number_zero_mask(out);
}

/* The same as scalar_read, for a caller's scalar: whether it is in range becomes public. */
static inline void scalar_argument_read(call *call, number *out, const uint8_t *bytes, status *item) {
  declassify(item, scalar_read(call, out, bytes), BAD_SCALAR, "the caller is told that a scalar is out of range");
}

/* Makes it public whether a secret key is refused. */
static inline void secret_key_refuse_if(status *item, uint64_t mask) {
  declassify(item, mask, BAD_SECRET_KEY, "the caller is told that a key is not one");
}

/* a + b mod r. */
static inline void scalar_add(call *call, number *out, const number *a, const number *b) {
  modular_add(out, a, b, order_field(call));
}

/* a <- -a mod r where the mask is set. */
static inline void scalar_negate_if(call *call, number *a, uint64_t mask) {
  modular_negate_if(a, mask, order_field(call));
}

/* ab mod r. */
static inline void scalar_multiply(call *call, number *out, const number *a, const number *b) {
  modular_multiply(out, a, b, order_field(call));
}

/* A factor is a scalar in the form that halves the cost of multiplying by it. */
static inline void scalar_factor(call *call, number *out, const number *a) {
  modular_factor(out, a, order_field(call));
}

/* Needs a scalar and a factor, and gives their product as a scalar. */
static inline void scalar_times_factor(call *call, number *out, const number *a, const number *factor) {
  modular_product(out, a, factor, order_field(call));
}

/* Gives the factor of 1/v for each of `count` > 0 values, with one inversion. Zero gives zero. */
static inline number *scalar_inverse_factors(call *call, const number *values, size_t count) {
  return modular_inverse_factors(&call->memory, values, 1, count, order_field(call), number_invert);
}

/* The same, for public values. */
static inline number *scalar_inverse_factors_vartime(call *call, const number *values, size_t count) {
  return modular_inverse_factors(&call->memory, values, 1, count, order_field(call), number_invert_vartime);
}

/* Copies an integer of any public length out of the curve's byte order. */
static inline void little_endian_copy(uint8_t *out, const uint8_t *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) out[i] = bytes[SCALARS_ARE_BIG_ENDIAN ? length - 1 - i : i];
}

/* A little-endian integer of any public length, mod r. It is read in pieces of piece_bytes, each below r. */
static NEVER_INLINE void scalar_reduce(call *call, number *out, const uint8_t *bytes, size_t length) {
  const size_t size = piece_bytes(call);
  const number shift = piece_shift(call);
  size_t position = length > 0 ? (length - 1) / size * size : 0;
  *out = number_from_bytes(bytes + position, length - position);
  while (position > 0) {
    const number piece = number_from_bytes(bytes + (position -= size), size);
    scalar_times_factor(call, out, out, &shift);
    scalar_add(call, out, out, &piece);
  }
}
