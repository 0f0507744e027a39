/* The operations behind Point. */
#pragma once

#include "group/group.h"

/* With `single` there is no left point, and the right one is only negated or made affine. */
static void points_add(call *call, const points_add_input *in, points_add_output *out) {
  group_point *sums = TAKE(&call->memory, group_point, 2 * call->count), *addends = sums + call->count;
  for (size_t i = 0; i < call->count; i++) {
    point_read(call, &addends[i], in[i].left, PROJECTIVE);
    point_read(call, &sums[i], in[i].right, PROJECTIVE);
  }
  if (has_flag(call, FLAG_SUBTRACT)) negate_each(call, sums, call->count);
  if (!has_flag(call, FLAG_SINGLE)) add_each(call, sums, addends, call->count);
  const int affine = has_flag(call, FLAG_AFFINE);
  if (affine) normalize_each(call, sums, call->count);
  for (size_t i = 0; i < call->count; i++) point_write(call, out[i].point, &sums[i], affine ? AFFINE : PROJECTIVE);
}

/* With no `point`, only the scalar. */
static NEVER_INLINE void term_read(call *call, group_point *p, number *k, const uint8_t *point, const uint8_t *scalar,
                                   status *item) {
  scalar_argument_read(call, k, scalar, item);
  if (!point) return;
  point_read(call, p, point, AFFINE);
  term_prepare(call, p, k);
}

static void points_multiply(call *call, const points_multiply_input *in, points_multiply_output *out) {
  const int of_base = has_flag(call, FLAG_BASE_POINT);
  group_point *points = TAKE(&call->memory, group_point, call->count);
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    term_read(call, &points[i], &scalars[i], of_base ? NULL : in[i].point, in[i].scalar, &out[i].status);
    if (has_flag(call, FLAG_DOUBLED)) scalar_add(call, &scalars[i], &scalars[i], &scalars[i]);
  }
  points = of_base ? base_multiply_each(call, scalars, call->count) : multiply_each(call, points, scalars, call->count);
  normalize_each(call, points, call->count);
  for (size_t i = 0; i < call->count; i++) point_write(call, out[i].point, &points[i], AFFINE);
}

static void points_sum_vartime(call *call, const points_sum_vartime_input *in, points_sum_vartime_output *out) {
  group_point *points = TAKE(&call->memory, group_point, call->count), sum;
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++)
    term_read(call, &points[i], &scalars[i], in[i].point, in[i].scalar, &out->status);
  sum_vartime(call, &sum, points, scalars, call->count);
  normalize_each_vartime(call, &sum, 1);
  point_write(call, out->point, &sum, AFFINE);
}
