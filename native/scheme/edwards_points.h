/* The operations behind an Edwards curve's Point. Points cross the ABI as affine pairs. */
#pragma once

#include "scheme/edwards_keys.h"
#include "scheme/sums.h"

static void edwards_decode(call *call, const edwards_decode_input *in, edwards_decode_output *out) {
  encoded_point *encoded = TAKE(&call->memory, encoded_point, call->count);
  for (size_t i = 0; i < call->count; i++) encoded[i] = (encoded_point){in[i].encoded, NULL};
  const extended *points = open_each_vartime(call, encoded, call->count, 0);
  for (size_t i = 0; i < call->count; i++) {
    if (point_is_decoded(&points[i])) point_to_pair(out[i].point, &points[i]);
    else out[i].status = STATUS_BAD_PUBLIC_KEY;
  }
}

/* Coordinates below p, with y^2 - x^2 = 1 + d x^2 y^2. */
static void edwards_check_point(call *call, const edwards_check_point_input *in, edwards_check_point_output *out) {
  static const number d_value = EDWARDS_D;
  for (size_t i = 0; i < call->count; i++) {
    fe squares[2], left, right;
    uint64_t valid = ~(uint64_t)0;
    for (unsigned k = 0; k < 2; k++) {
      number coordinate = number_from_bytes(in[i].point + k * FIELD_BYTES, FIELD_BYTES);
      valid &= number_less_mask(&coordinate, &FIELD_MODULUS);
      number_truncate(&coordinate, FIELD_BITS);
      fe_set(&squares[k], &coordinate);
      fe_square(&squares[k], &squares[k]);
    }
    fe_set(&right, &d_value);
    fe_multiply(&right, &right, &squares[0]);
    fe_multiply(&right, &right, &squares[1]);
    fe_subtract(&left, &squares[1], &squares[0]);
    fe_subtract(&left, &left, &right);
    number difference;
    fe_get(&difference, &left);
    if (!(valid & number_equal_mask(&difference, &NUMBER_ONE))) out[i].status = STATUS_BAD_PUBLIC_KEY;
  }
}

static void edwards_add(call *call, const edwards_add_input *in, edwards_add_output *out) {
  extended *sums = TAKE(&call->memory, extended, call->count), right;
  for (size_t i = 0; i < call->count; i++) {
    point_from_pair(&sums[i], in[i].left);
    point_from_pair(&right, in[i].right);
    point_negate_if(&right, mask_from_bit((call->flags & FLAG_SUBTRACT) != 0));
    point_accumulate(&sums[i], 0, &right);
  }
  normalize_each(call, sums, call->count);
  for (size_t i = 0; i < call->count; i++) point_to_pair(out[i].point, &sums[i]);
}

static void edwards_multiply(call *call, const edwards_multiply_input *in, edwards_multiply_output *out) {
  extended *points = TAKE(&call->memory, extended, call->count);
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    point_from_pair(&points[i], in[i].point);
    out[i].status = scalar_read(&scalars[i], in[i].scalar);
  }
  const job work = {.points = points, .scalars = scalars, .count = call->count, .bits = ORDER_BITS};
  extended *multiples = call->flags & FLAG_BASE_POINT ? base_multiply_each(call, scalars, call->count)
                                                      : run_each(call, window_choices, work);
  normalize_each(call, multiples, call->count);
  for (size_t i = 0; i < call->count; i++) point_to_pair(out[i].point, &multiples[i]);
}

static void edwards_sum_vartime(call *call, const edwards_sum_vartime_input *in, edwards_sum_vartime_output *out) {
  extended *points = TAKE(&call->memory, extended, call->count), sum;
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    point_from_pair(&points[i], in[i].point);
    out->status |= scalar_read(&scalars[i], in[i].scalar);
  }
  sum_vartime(call, &sum, points, scalars, call->count);
  normalize_each(call, &sum, 1);
  point_to_pair(out->point, &sum);
}
