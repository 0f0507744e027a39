/*
 * The group that a protocol is written against. The family's form implements it, and is chosen at compile time.
 *
 * A `group_point` is projective, with numbers below p. "Affine" means that its x and y are the point's own. G is the
 * generator, and scalars are below r. Arrays that a function returns are in the call's scratch memory, which the guard
 * wipes. Each function is constant time in points and scalars, unless its name ends in _vartime. Counts are public, and
 * at least 1.
 */
#pragma once

#include "group/scalar.h"

/* Holds a public sum [u]G + [v]P for each item of a call that is still in question. */
typedef struct {
  group_point *points;
  number *u, *v;
  uint16_t *items; /* Each one's place in the call, which also says whose table it has. */
  size_t count;
#if FORM_IS_EDWARDS
  unsigned base;          /* The base point that stands for G. */
  const uint8_t *negated; /* A call with tables needs this: for each item, 1 if P is minus its table's point. */
#endif
} equations;

#if FORM_IS_EDWARDS
#include "group/edwards/group.h"
#else
#include "group/weierstrass/group.h"
#endif

/*
 * Reads the ABI's bytes: AFFINE coordinates, or PROJECTIVE ones, among which Z = 0 marks an affine point. Any bytes are
 * safe to compute on, but only a point that was checked when it was decoded gives a meaningful result.
 */
static void point_read(call *call, group_point *p, const uint8_t *bytes, unsigned coordinates);

/* Writes the ABI's bytes. AFFINE coordinates need normalize_each first. */
static void point_write(call *call, uint8_t *bytes, const group_point *p, unsigned coordinates);

/* Gives the `keys` and `stride` of an operation's records, whose key is laid out as the form's `key_fields`. */
#define KEYS_IN(records) (records)->public_key, sizeof *(records)

/* Gives the affine point of each encoded key, after the form's checks. A refused one has z = 0. */
static group_point *decode_each_vartime(call *call, const uint8_t *keys, size_t stride, size_t count);

/* Says whether decoding accepted the point, which is public. */
static int point_is_decoded(const group_point *p);

/* Writes an affine point in the form's standard encoding. On a Weierstrass curve, the call's flags say which. */
static void point_encode(call *call, uint8_t *bytes, const group_point *affine);

/* Says whether a projective point is the identity. */
static int is_identity_vartime(const group_point *p);

/* Needs an affine point. Replaces a term that multiply_each and sum_vartime cannot take by one of the same value. */
static void term_prepare(call *call, group_point *p, number *k);

/* Makes each point affine, with one inversion for them all. The other coordinates stay as they were. */
static void normalize_each(call *call, group_point *points, size_t count);

/* Does the same for public points. Its time shows their Z. */
static void normalize_each_vartime(call *call, group_point *points, size_t count);

/* Each point becomes its negative. */
static void negate_each(call *call, group_point *points, size_t count);

/* Each sum gains its addend. Any two points that the curve's Point class admits will do. */
static void add_each(call *call, group_point *sums, const group_point *addends, size_t count);

/* Gives [k]P for each prepared term, in lanes where the kernel has them. */
static group_point *multiply_each(call *call, const group_point *points, const number *scalars, size_t count);

/* Gives [k]G for each scalar, from tables where the curve has them. */
static group_point *base_multiply_each(call *call, const number *scalars, size_t count);

/* Gives the same points, affine. */
static inline group_point *public_keys_each(call *call, const number *scalars, size_t count) {
  group_point *keys = base_multiply_each(call, scalars, count);
  normalize_each(call, keys, count);
  return keys;
}

/* Gives the sum of prepared terms. Its time shows their points and scalars. */
static void sum_vartime(call *call, group_point *out, const group_point *points, const number *scalars, size_t count);

/* Gives each equation's sum, exactly. It reads the keys' tables if the call has them. */
static group_point *double_multiply_each_vartime(call *call, const equations *e);

/*
 * This is the combined check. It puts G in points[count], and returns 1 only if the count + 1 terms add up to a point
 * of small order. The points are decoded ones, and where the addition law is not complete, they have order r or 1. On a
 * Weierstrass curve, 0 may also mean that an addition met an exception.
 */
static int sum_vanishes_vartime(call *call, group_point *points, const number *scalars, size_t count);

/*
 * Fills a blank table for a public point, among whose multiples the addition law has no exception. Returns 0 if the
 * table is too short.
 */
static int table_build(call *call, key_table *table, const group_point *p);

/* out <- [k]P, from P's table. If P has a part of small order, the result is off by a multiple of that. */
static void table_multiply(call *call, group_point *out, key_table *table, const number *k);

/* Writes the bytes that a wide table takes on this kernel. It leaves zeros if there is no such table. */
static void wide_bytes_write(call *call, uint8_t *out);

#if FORM_IS_EDWARDS
/* The rest is for the protocols of Edwards curves, whose cofactor is h. */

/* Decodes points that lie anywhere. `lenient` admits encodings that are not canonical. It leaves room for one more. */
static extended *points_decode_vartime(call *call, const encoded_point *encoded, size_t count, int lenient);

/* Says whether [h]P is the identity, for an affine P. */
static int has_small_order_vartime(const extended *affine);

/* Says the same of a projective point, which it spends. Where the law is not complete, P must have order r or 1. */
static int is_small_vartime(extended *p);

/* Says whether a point was decoded, and its order is not small. */
static int is_public_key_vartime(const extended *p);

/* Says whether a point with Z = 1 satisfies the curve's equation. */
static int is_on_curve_vartime(const extended *affine);

/* Says whether the Point class admits such a point. Where the law is not complete, its order must be r or 1. */
static int is_admitted_vartime(call *call, const extended *affine);

/* Gives an affine point the Z and T that the formulas read. */
static void point_complete(extended *p);

/* p <- -p where the mask is set. */
static void point_negate_if(extended *p, uint64_t mask);

/* sum <- [2^doublings]sum + p, where `p` may be null. */
static void point_accumulate(extended *sum, unsigned doublings, const extended *p);

/* p <- [h]p, for any point of the curve. */
static void clear_cofactor(extended *p);

/* x <- x/y for each point, or 0 if y is 0. The ladder and the maps between the forms give such fractions. */
static void fraction_each(call *call, extended *points, size_t count);

/* Gives [k]B for each scalar, where `base` is EDWARDS_BASE or MONTGOMERY_BASE. */
static extended *comb_multiply_each(call *call, unsigned base, const number *scalars, size_t count);

/* out <- the sum of at most SHORT_SUM_TERMS terms, and of [base_scalar]B unless that is null. */
static void short_sum_vartime(call *call, extended *out, const extended *points, const number *scalars, size_t count,
                              unsigned base, const number *base_scalar);

/* out <- [u]B + [v]P from P's table, or [u]B - [v]P if `minus` is 1. That is exact, whatever the order of P. */
static void table_sum_vartime(call *call, extended *out, key_table *table, unsigned base, const number *u,
                              const number *v, unsigned minus);

/*
 * Gives [q]T for each item's q, which is below 2r, and the point T of its table. Where T may have a part of small
 * order, `clears` multiplies by h too. The result is then what a ladder or a window gives.
 */
static extended *table_multiply_each(call *call, number *quotients, int clears);
#else
/* The rest is for the protocols of Weierstrass curves. */

/* Reads a point in one of the ABI's encodings, and checks nothing but its prefix. */
static void decode_begin(call *call, projective *p, const uint8_t *bytes, uint8_t encoding);

/* Checks such points in place, as decode_each_vartime does. A caller may set x itself, and NEEDS_EVEN_Y + parity in z.
 */
static void decode_finish_vartime(call *call, projective *points, size_t count);

/* Does what point_encode does, but writes zeros where the mask is set. */
static void point_encode_unless(call *call, uint8_t *bytes, const projective *affine, uint64_t failed);

/* Does normalize_each, and gives the scalar_inverse_factors of as many scalars. */
static const number *normalize_and_invert_each(call *call, projective *points, const number *scalars, size_t count);
#endif
