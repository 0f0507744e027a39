/*
 * What group/known_answers.h needs of a Weierstrass family. A trial's slot is a curve's. A custom curve has no known
 * answers, so the first descriptor in the family's table stands in for it, and is set up as a custom one.
 */
#pragma once

#include "group/group.h"

typedef curve_context trial_curve;

static inline const known_answers *trial_init(call *call, trial_curve *context, projective *base,
                                              const engine_trial *trial) {
  call->slot = trial->slot;
  call->context = (const uint8_t *)call->family->curves;
  call->context_length = sizeof(curve);
  if (!curve_init(call, context)) __builtin_trap(); /* The operation that is waiting has set up this slot. */
  *base = generator_of(call);
  return &call->family->known_answers[call->curve->named ? call->slot : 0];
}

static inline void trial_double_add(call *call, projective *p, unsigned doublings, const projective *addend) {
  double_add_each(call, p, doublings, addend, 1);
}

static inline void trial_make_affine(call *call, projective *points, size_t count) {
  normalize_each(call, points, count);
  NOT_UNROLLED for (size_t i = 0; i < count; i++) points[i].z = NUMBER_ONE;
}

static inline projective *trial_decompress(call *call, projective *points, size_t count) {
  NOT_UNROLLED for (projective *p = points; p < points + count; p++) {
    p->z.word[0] = NEEDS_EVEN_Y + (p->y.word[0] & 1);
    p->y = NUMBER_ZERO;
  }
  decompress_each_vartime(call, points, count);
  NOT_UNROLLED for (size_t i = 0; i < count; i++) points[i].z.word[0] = 1;
  return points;
}

static inline projective *trial_base_multiply(call *call, const number *scalars, size_t count) {
  return base_multiply_each(call, scalars, count);
}

/* These three take no other way when the dedicated formulas give up. On these points, that is a wrong answer too. */

static inline void trial_short_sum(call *call, projective *out, projective points[3], const number scalars[3]) {
  const int named = call->curve->named;
  points[2] = generator_of(call);
  try_sum_vartime(call, out, points, scalars, named ? 2 : 3, named ? &scalars[2] : NULL);
}

static inline void trial_key_sum(call *call, projective *out, key_table *table, const number scalars[2]) {
  try_table_sum_vartime(call, out, table, &scalars[1], &scalars[0]);
}

static inline void trial_long_sum(call *call, projective *out, const projective *points, const number *scalars,
                                  size_t count) {
  try_buckets_vartime(call, out, points, scalars, count);
}

static inline projective *trial_on_x(call *call, const engine_trial *trial, const projective *points,
                                     const number *scalars, size_t count) {
  return run_each(call, trial->option, job_of(call, points, scalars, count));
}
