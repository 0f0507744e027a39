/* Arrays of multiples and sums, by way of the engines. */
#pragma once

#include "field/inverse_pair.h"
#include "group/scalar.h"

static inline projective generator_of(call *call) {
  return (projective){.x = call->curve->descriptor->x, .y = call->curve->descriptor->y, .z = NUMBER_ONE};
}

static NEVER_INLINE job job_of(call *call, const projective *points, const number *scalars, size_t count) {
  return (job){.points = points,
               .scalars = scalars,
               .count = count,
               .curve = call->curve->descriptor,
               .named = call->curve->named,
               .slot = call->slot,
               .memory = &call->memory,
               .invert = modular_invert,
               .invert_vartime = modular_invert_vartime};
}

static NEVER_INLINE projective *multiply_each(call *call, const projective *points, const number *scalars,
                                              size_t count) {
  return run_each(call, call->family->multiply, job_of(call, points, scalars, count));
}

/* A custom curve has nowhere to keep tables, so its generator is a point like any other. */
static NEVER_INLINE projective *base_multiply_each(call *call, const number *scalars, size_t count) {
  if (call->curve->named) return run_each(call, call->family->fixed_base, job_of(call, NULL, scalars, count));
  projective *points = TAKE(&call->memory, projective, count);
  for (size_t i = 0; i < count; i++) points[i] = generator_of(call);
  return multiply_each(call, points, scalars, count);
}

static NEVER_INLINE void double_add_each(call *call, projective *sums, unsigned doublings, const projective *addends,
                                         size_t count) {
  job work = job_of(call, sums, NULL, count);
  work.out = sums;
  work.addends = addends;
  work.bits = doublings;
  run_all(call, call->family->add, work);
}

static inline void add_each(call *call, projective *sums, const projective *addends, size_t count) {
  double_add_each(call, sums, 0, addends, count);
}

/* The identity becomes (0, 0), which no point of odd order is. */
static NEVER_INLINE void normalize_each_by(call *call, projective *points, size_t count, inversion *invert) {
  const number *inverses = modular_inverse_factors(&call->memory, &points->z, 3, count, &call->curve->p, invert);
  for (size_t i = 0; i < count; i++) {
    for (unsigned k = 0; k < 2; k++) modular_product(&points[i].at[k], &points[i].at[k], &inverses[i], &call->curve->p);
  }
}

static inline void normalize_each(call *call, projective *points, size_t count) {
  normalize_each_by(call, points, count, number_invert);
}

static inline void normalize_each_vartime(call *call, projective *points, size_t count) {
  normalize_each_by(call, points, count, number_invert_vartime);
}

/* With AVX2, a lone item's two inversions run side by side. */
static inline const number *normalize_and_invert_each(call *call, projective *points, const number *scalars,
                                                      size_t count) {
#if INVERTS_PAIRS
  if (count == 1 && (call->io->features & FEATURE_AVX2)) {
    const modulus *p = call->curve->p.modulus, *r = order_field(call)->modulus;
    number *inverses = TAKE(&call->memory, number, 2);
    inverses[0] = points->z, inverses[1] = *scalars;
    number_invert_pair(inverses, (const number *[]){&p->value, &r->value},
                       (unsigned)(p->bits > r->bits ? p->bits : r->bits));
    modular_factor(&inverses[0], &inverses[0], &call->curve->p);
    for (unsigned k = 0; k < 2; k++) modular_product(&points->at[k], &points->at[k], &inverses[0], &call->curve->p);
    scalar_factor(call, &inverses[1], &inverses[1]);
    return &inverses[1];
  }
#endif
  normalize_each(call, points, count);
  return scalar_inverse_factors(call, scalars, count);
}

/* Returns 0 if the dedicated formulas do not know the sum. */
static NEVER_INLINE int try_sum_vartime(call *call, projective *out, const projective *points, const number *scalars,
                                        size_t count, const number *base_scalar) {
  job work = job_of(call, points, scalars, count);
  work.out = out;
  work.base_scalar = base_scalar;
  run_all(call, call->family->wnaf_vartime, work);
  return !number_zero_mask(&out->z);
}

/* From 1 to WNAF_TERMS terms with points of order r, and on a named curve [base_scalar]G unless that is null. */
static NEVER_INLINE void short_sum_vartime(call *call, projective *out, const projective *points, const number *scalars,
                                           size_t count, const number *base_scalar) {
  if (try_sum_vartime(call, out, points, scalars, count, base_scalar)) return;
  const size_t mark = call->memory.used;
  const projective *terms = multiply_each(call, points, scalars, count);
  *out = terms[0];
  for (size_t i = 1; i < count; i++) add_each(call, out, &terms[i], 1);
  if (base_scalar) add_each(call, out, base_multiply_each(call, base_scalar, 1), 1);
  call->memory.used = mark;
}
