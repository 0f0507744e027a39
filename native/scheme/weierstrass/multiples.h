/* Arrays of multiples and sums, by way of the engines. */
#pragma once

#include "scheme/weierstrass/session.h"

static inline projective generator_of(const session *s) {
  return (projective){.x = s->curve->x, .y = s->curve->y, .z = NUMBER_ONE};
}

static NEVER_INLINE job job_of(const session *s, const projective *points, const number *scalars, size_t count) {
  return (job){.points = points,
               .scalars = scalars,
               .count = count,
               .curve = s->curve,
               .named = s->named,
               .slot = s->call->curve,
               .variant = s->call->method,
               .memory = &s->call->memory,
               .invert = modular_invert};
}

static NEVER_INLINE projective *multiply_each(const session *s, const projective *points, const number *scalars,
                                              size_t count) {
  const choice *choices = s->call->method ? s->family->compared : s->family->multiply;
  return run_each(s->call, choices, job_of(s, points, scalars, count));
}

/* A custom curve has nowhere to keep tables, so its generator is a point like any other. */
static NEVER_INLINE projective *base_multiply_each(const session *s, const number *scalars, size_t count) {
  if (s->named && !s->call->method) return run_each(s->call, s->family->fixed_base, job_of(s, NULL, scalars, count));
  projective *points = TAKE_FOR(s, projective, count);
  for (size_t i = 0; i < count; i++) points[i] = generator_of(s);
  return multiply_each(s, points, scalars, count);
}

static NEVER_INLINE void double_add_each(const session *s, projective *sums, unsigned doublings,
                                         const projective *addends, size_t count) {
  job work = job_of(s, sums, NULL, count);
  work.out = sums;
  work.addends = addends;
  work.bits = doublings;
  run_all(s->call, s->family->add, work);
}

static inline void add_each(const session *s, projective *sums, const projective *addends, size_t count) {
  double_add_each(s, sums, 0, addends, count);
}

/* Makes x and y affine, and (0, 0) for the identity, which no point of odd order is. z stays as it was. */
static NEVER_INLINE void normalize_each(const session *s, projective *points, size_t count) {
  number *denominators = TAKE_FOR(s, number, count);
  for (size_t i = 0; i < count; i++) denominators[i] = points[i].z;
  const number *inverses = modular_inverse_factors(&s->call->memory, denominators, count, &s->p);
  for (size_t i = 0; i < count; i++) {
    for (unsigned k = 0; k < 2; k++) modular_product(&points[i].at[k], &points[i].at[k], &inverses[i], &s->p);
  }
}

/* Returns 0 if the dedicated formulas do not know the sum. */
static NEVER_INLINE int try_sum_vartime(const session *s, projective *out, const projective *points,
                                        const number *scalars, size_t count, const number *base_scalar) {
  job work = job_of(s, points, scalars, count);
  work.out = out;
  work.base_scalar = base_scalar;
  run_all(s->call, s->family->wnaf_vartime, work);
  return !number_zero_mask(&out->z);
}

/* From 1 to WNAF_TERMS terms with points of order r, and on a named curve [base_scalar]G unless that is null. */
static NEVER_INLINE void short_sum_vartime(const session *s, projective *out, const projective *points,
                                           const number *scalars, size_t count, const number *base_scalar) {
  if (try_sum_vartime(s, out, points, scalars, count, base_scalar)) return;
  const size_t mark = s->call->memory.used;
  const projective *terms = multiply_each(s, points, scalars, count);
  *out = terms[0];
  for (size_t i = 1; i < count; i++) add_each(s, out, &terms[i], 1);
  if (base_scalar) add_each(s, out, base_multiply_each(s, base_scalar, 1), 1);
  s->call->memory.used = mark;
}

/* Whether the request has a table, which is then that of every item's key. */
static inline int has_key_table(const session *s) {
  return s->call->table_length == sizeof(((weierstrass_key_table_output *)0)->table);
}

/* Returns 0 if the dedicated formulas do not know the sum. */
static inline int try_key_comb_vartime(const session *s, projective *out, const number *u, const number *v) {
  job work = job_of(s, NULL, v, 1);
  work.out = out;
  work.base_scalar = u;
  work.table = s->call->table;
  run_all(s->call, s->family->key_comb_vartime, work);
  return !number_zero_mask(&out->z);
}

/* [u]G + [v]P for each item. Lanes cannot share a wNAF's additions, so they take the constant-time methods. */
static NEVER_INLINE projective *double_multiply_each_vartime(const session *s, const number *u,
                                                             const projective *points, const number *v, size_t count,
                                                             int with_table) {
  const choice *widest = choose(s->call, s->family->multiply, count);
  const size_t remainder = count % widest->lanes;
  const int apart = widest->lanes == 1 || with_table || !s->family->verifies_in_lanes;
  const size_t in_lanes = apart ? 0 : remainder >= widest->least ? count : count - remainder;
  projective *sums = TAKE_FOR(s, projective, count);
  if (in_lanes > 0) {
    const size_t mark = s->call->memory.used;
    copy_bytes(sums, multiply_each(s, points, v, in_lanes), in_lanes * sizeof *sums);
    s->call->memory.used = mark;
    add_each(s, sums, base_multiply_each(s, u, in_lanes), in_lanes);
    s->call->memory.used = mark;
  }
  for (size_t i = in_lanes; i < count; i++) {
    if (with_table && try_key_comb_vartime(s, &sums[i], &u[i], &v[i])) continue;
    if (s->named) short_sum_vartime(s, &sums[i], &points[i], &v[i], 1, &u[i]);
    else short_sum_vartime(s, &sums[i], (projective[]){points[i], generator_of(s)}, (number[]){v[i], u[i]}, 2, NULL);
  }
  return sums;
}
