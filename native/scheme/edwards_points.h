/*
 * The operations behind an Edwards curve's Point. Points cross the ABI as affine pairs, or as sums. Where the law is
 * not complete, only the subgroup of order r is admitted, and the unified law has no exception there.
 */
#pragma once

#include "scheme/edwards_keys.h"
#include "scheme/multiply.h"
#include "scheme/sums.h"

static inline int is_admitted_vartime(call *call, const extended *affine) {
  return EDWARDS_COMPLETE || is_in_subgroup_vartime(call, affine);
}

static void edwards_decode(call *call, const edwards_decode_input *in, edwards_decode_output *out) {
  encoded_point *encoded = TAKE(&call->memory, encoded_point, call->count);
  for (size_t i = 0; i < call->count; i++) encoded[i] = (encoded_point){in[i].encoded, NULL};
  const extended *points = open_each_vartime(call, encoded, call->count, 0);
  for (size_t i = 0; i < call->count; i++) {
    if (point_is_decoded(&points[i]) && is_admitted_vartime(call, &points[i])) point_to_pair(out[i].point, &points[i]);
    else out[i].status = STATUS_BAD_PUBLIC_KEY;
  }
}

/* a x^2 + y^2 = 1 + d t^2. */
static inline int is_on_curve_vartime(const extended *affine) {
  fe squares[4], left;
  for (unsigned k = 0; k < 4; k++) {
    fe_set(&squares[k], &affine->at[k]);
    fe_square(&squares[k], &squares[k]);
  }
  fe_set(&left, &EDWARDS_CURVE[0]);
  fe_multiply(&squares[3], &squares[3], &left);
  if (EDWARDS_A > 0) fe_add(&left, &squares[1], &squares[0]);
  else fe_subtract(&left, &squares[1], &squares[0]);
  fe_subtract(&left, &left, &squares[3]);
  number difference;
  fe_get(&difference, &left);
  return number_equal_mask(&difference, &NUMBER_ONE) != 0;
}

static void edwards_check_point(call *call, const edwards_check_point_input *in, edwards_check_point_output *out) {
  for (size_t i = 0; i < call->count; i++) {
    extended p;
    point_from_pair(&p, in[i].point);
    uint64_t canonical = ~(uint64_t)0;
    for (unsigned k = 0; k < 2; k++) {
      canonical &= coordinate_canonical_mask(number_from_bytes(in[i].point + k * FIELD_BYTES, FIELD_BYTES));
    }
    if (!canonical || !is_on_curve_vartime(&p) || !is_admitted_vartime(call, &p)) out[i].status = STATUS_BAD_PUBLIC_KEY;
  }
}

/* No point has Z = 0, so that marks an affine pair. */
static NEVER_INLINE void sum_read(extended *p, const uint8_t *bytes) {
  point_from_pair(p, bytes);
  const number z = coordinate_from_bytes(bytes + 2 * FIELD_BYTES), t = coordinate_from_bytes(bytes + 3 * FIELD_BYTES);
  const uint64_t is_affine = number_zero_mask(&z);
  number_select(&p->z, is_affine, &p->z, &z);
  number_select(&p->t, is_affine, &p->t, &t);
}

static void edwards_add(call *call, const edwards_add_input *in, edwards_add_output *out) {
  extended *sums = TAKE(&call->memory, extended, call->count), right;
  for (size_t i = 0; i < call->count; i++) {
    sum_read(&sums[i], in[i].left);
    sum_read(&right, in[i].right);
    point_negate_if(&right, mask_from_bit((call->flags & FLAG_SUBTRACT) != 0));
    point_accumulate(&sums[i], 0, &right);
  }
  const unsigned coordinates = call->flags & FLAG_AFFINE ? 2 : 4;
  if (coordinates == 2) normalize_each(call, sums, call->count);
  for (size_t i = 0; i < call->count; i++) {
    for (unsigned k = 0; k < coordinates; k++)
      number_to_bytes(out[i].point + k * FIELD_BYTES, FIELD_BYTES, &sums[i].at[k]);
  }
}

static void edwards_multiply(call *call, const edwards_multiply_input *in, edwards_multiply_output *out) {
  extended *points = TAKE(&call->memory, extended, call->count);
  number *scalars = TAKE(&call->memory, number, call->count);
  const int of_base = (call->flags & FLAG_BASE_POINT) != 0;
  for (size_t i = 0; i < call->count; i++) {
    if (!of_base) point_from_pair(&points[i], in[i].point);
    out[i].status = scalar_read(&scalars[i], in[i].scalar, ENCODED_BYTES);
  }
  extended *multiples = of_base ? base_multiply_each(call, EDWARDS_BASE, scalars, call->count)
                                : multiply_each(call, points, scalars, call->count);
  normalize_each(call, multiples, call->count);
  for (size_t i = 0; i < call->count; i++) {
    /* A multiple of the identity has come out as (0, 0). No other point of odd order has y = 0. */
    if (!EDWARDS_COMPLETE) multiples[i].y.word[0] |= number_zero_mask(&multiples[i].y) & 1;
    point_to_pair(out[i].point, &multiples[i]);
  }
}

static void edwards_sum_vartime(call *call, const edwards_sum_vartime_input *in, edwards_sum_vartime_output *out) {
  extended *points = TAKE(&call->memory, extended, call->count), sum;
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    point_from_pair(&points[i], in[i].point);
    out->status |= scalar_read(&scalars[i], in[i].scalar, ENCODED_BYTES);
  }
  sum_vartime(call, &sum, points, scalars, call->count);
  normalize_each(call, &sum, 1);
  point_to_pair(out->point, &sum);
}
