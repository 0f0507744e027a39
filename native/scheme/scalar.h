/* The operations behind Scalar. An operand that is refused counts as zero. */
#pragma once

#include "group/scalar.h"

static void scalars_reduce(call *call, const scalars_reduce_input *in, scalars_reduce_output *out) {
  for (size_t i = 0; i < call->count; i++) {
    uint8_t bytes[sizeof in->wide];
    const size_t length = smaller(in[i].length[0], sizeof bytes);
    little_endian_copy(bytes, in[i].wide, length);
    number k;
    scalar_reduce(call, &k, bytes, length);
    scalar_write(call, out[i].scalar, &k, 0);
  }
}

static NEVER_INLINE void operands_read(call *call, number k[2], const uint8_t *left, const uint8_t *right,
                                       status *item) {
  scalar_argument_read(call, &k[0], left, item);
  scalar_argument_read(call, &k[1], right, item);
}

static void scalars_add(call *call, const scalars_add_input *in, scalars_add_output *out) {
  for (size_t i = 0; i < call->count; i++) {
    number k[2];
    operands_read(call, k, in[i].left, in[i].scalar, &out[i].status);
    if (has_flag(call, FLAG_SUBTRACT)) scalar_negate_if(call, &k[1], ~(uint64_t)0);
    scalar_add(call, k, &k[0], &k[1]);
    scalar_write(call, out[i].scalar, k, 0);
  }
}

static void scalars_multiply(call *call, const scalars_multiply_input *in, scalars_multiply_output *out) {
  for (size_t i = 0; i < call->count; i++) {
    number k[2];
    operands_read(call, k, in[i].left, in[i].scalar, &out[i].status);
    scalar_multiply(call, k, &k[0], &k[1]);
    scalar_write(call, out[i].scalar, k, 0);
  }
}

static void scalars_invert(call *call, const scalars_invert_input *in, scalars_invert_output *out) {
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    const uint64_t refused = nonzero_scalar_read(call, &scalars[i], in[i].scalar);
    declassify(&out[i].status, refused, BAD_SCALAR, "the caller is told that a scalar has no inverse");
  }
  const number *factors = scalar_inverse_factors(call, scalars, call->count);
  for (size_t i = 0; i < call->count; i++) {
    scalar_times_factor(call, &scalars[i], &NUMBER_ONE, &factors[i]);
    scalar_write(call, out[i].scalar, &scalars[i], 0);
  }
}

static void scalars_equal(call *call, const scalars_equal_input *in, scalars_equal_output *out) {
  for (size_t i = 0; i < call->count; i++) {
    number k[2];
    operands_read(call, k, in[i].left, in[i].scalar, &out[i].status);
    out[i].equal[0] = (uint8_t)(number_equal_mask(&k[0], &k[1]) & 1);
  }
}
