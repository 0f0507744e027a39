/*
 * The group that a protocol is written against. The family's form implements it, and is chosen at compile time.
 *
 * A `group_point` is projective, with numbers below p. "Affine" means that its x and y are the point's own. Scalars are
 * below r. Arrays that a function returns are in the call's scratch memory, which the guard wipes. Each function is
 * constant time in points and scalars, unless its name ends in _vartime; counts are public.
 */
#pragma once

#if FORM_IS_EDWARDS
#include "group/edwards/group.h"
#else
#include "group/weierstrass/group.h"
#endif

/*
 * From the ABI's bytes: AFFINE coordinates, or PROJECTIVE ones, among which Z = 0 marks an affine point. Any bytes are
 * safe to compute on, but only a point that was checked when it was decoded gives a meaningful result.
 */
static void point_read(call *call, group_point *p, const uint8_t *bytes, unsigned coordinates);

/* To the ABI's bytes. AFFINE coordinates need normalize_each first. */
static void point_write(call *call, uint8_t *bytes, const group_point *p, unsigned coordinates);

/* Needs an affine point. Replaces a term that multiply_each and sum_vartime cannot take by one of the same value. */
static void term_prepare(call *call, group_point *p, number *k);

/* Makes each point affine, with one inversion for them all. */
static void normalize_each(call *call, group_point *points, size_t count);

/* The same, for public points. Its time shows their Z. */
static void normalize_each_vartime(call *call, group_point *points, size_t count);

/* Each point becomes its negative. */
static void negate_each(call *call, group_point *points, size_t count);

/* Each sum gains its addend. Any two points that the curve's Point class admits will do. */
static void add_each(call *call, group_point *sums, const group_point *addends, size_t count);

/* Gives [k]P for each prepared term, in lanes where the kernel has them. */
static group_point *multiply_each(call *call, const group_point *points, const number *scalars, size_t count);

/* Gives [k]G for each scalar, from tables where the curve has them. */
static group_point *base_multiply_each(call *call, const number *scalars, size_t count);

/* The sum of one or more prepared terms. Its time shows their points and scalars. */
static void sum_vartime(call *call, group_point *out, const group_point *points, const number *scalars, size_t count);
