/* Arrays of Edwards points: normalising and adding. */
#pragma once

#include "engine/edwards/points.h"
#include "field/element_inverse.h"
#include "group/dispatch.h"
#include "group/scalar.h"

/* d and -a, as `root` takes them. */
static const number EDWARDS_CURVE[2] = EDWARDS_COEFFICIENTS;

static NEVER_INLINE void number_times_fe(number *out, const number *a, const fe *b) {
  fe product;
  fe_set(&product, a);
  fe_multiply(&product, &product, b);
  fe_get(out, &product);
}

static NEVER_INLINE void number_multiply(number *out, const number *a, const number *b) {
  fe factor;
  fe_set(&factor, b);
  number_times_fe(out, a, &factor);
}

static inline void point_complete(extended *p) {
  p->z = NUMBER_ONE;
  number_multiply(&p->t, &p->x, &p->y);
}

static NEVER_INLINE void point_negate_if(extended *p, uint64_t mask) {
  coordinate_negate_if(&p->x, mask);
  coordinate_negate_if(&p->t, mask);
}

/* Divides the first `coordinates` of each point by the next one. Division by zero gives zero. */
static NEVER_INLINE void divide_each_by(call *call, extended *points, size_t count, unsigned coordinates,
                                        inversion *invert) {
  fe *inverses = TAKE(&call->memory, fe, 2 * count), *nonzero = inverses + count;
  for (size_t i = 0; i < count; i++) {
    number value;
    number_select(&value, number_zero_mask(&points[i].at[coordinates]), &NUMBER_ONE, &points[i].at[coordinates]);
    fe_set(&nonzero[i], &value);
  }
  fe_invert(fe_trick_begin(inverses, nonzero, sizeof(fe), count, NULL), invert);
  fe_trick_end(inverses, nonzero, sizeof(fe), count, NULL);
  for (size_t i = 0; i < count; i++) {
    fe_select(&inverses[i], &(const fe){{0}}, &inverses[i], (word)number_zero_mask(&points[i].at[coordinates]));
    for (unsigned k = 0; k < coordinates; k++) number_times_fe(&points[i].at[k], &points[i].at[k], &inverses[i]);
  }
}

static inline void divide_each(call *call, extended *points, size_t count, unsigned coordinates) {
  divide_each_by(call, points, count, coordinates, number_invert);
}

static inline void normalize_each(call *call, extended *points, size_t count) { divide_each(call, points, count, 2); }

static inline void normalize_each_vartime(call *call, extended *points, size_t count) {
  divide_each_by(call, points, count, 2, number_invert_vartime);
}

static inline void fraction_each(call *call, extended *points, size_t count) { divide_each(call, points, count, 1); }

/* Z <- 1, with T to match. The points are public, so the scratch needs no wiping and is given back. */
static NEVER_INLINE void make_affine_public(call *call, extended *points, size_t count) {
  const size_t mark = call->memory.used;
  normalize_each_vartime(call, points, count);
  for (size_t i = 0; i < count; i++) point_complete(&points[i]);
  call->memory.used = mark;
}

static inline int is_listed_vartime(const number *value, const number *list, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (number_equal_mask(value, &list[i])) return 1;
  }
  return 0;
}

static inline int has_small_order_vartime(const extended *affine) {
  static const number small_order_y[] = SMALL_ORDER_Y;
  return is_listed_vartime(&affine->y, small_order_y, COUNT_OF(small_order_y));
}

/* No valid point has Z = 0, but an exception to an addition law, or a fault that zeroes everything, must not pass. */
static inline int is_identity_vartime(const extended *p) {
  return number_zero_mask(&p->x) && number_equal_mask(&p->y, &p->z) && !number_zero_mask(&p->z);
}

static NEVER_INLINE void point_accumulate(extended *sum, unsigned doublings, const extended *p) {
  point total, addend;
  point_load(&total, sum, 1);
  point_double_times(&total, doublings);
  if (p) {
    fe constant;
    conversion_load(&constant);
    point_load(&addend, p, 1);
    point_add(&total, &addend, &constant);
  }
  point_store(sum, 1, &total, 4);
}

/*
 * This only doubles (Bos et al., algorithm 3). On a curve whose law is not complete, a doubling can land at
 * infinity only from a point of small order, and the next one then brings it back.
 */
static inline void clear_cofactor(extended *p) { point_accumulate(p, COFACTOR_BITS, NULL); }
