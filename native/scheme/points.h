/* Arrays of Edwards points: normalising, encoding and decoding. */
#pragma once

#include "field/batch_inverse.h"
#include "group/edwards.h"
#include "scheme/dispatch.h"
#include "scheme/scalars.h"

#include FAMILY_CHOICES

/* An encoding is y, then any padding, then the sign of x in its last bit. */
#define HAS_PADDING (8 * ENCODED_BYTES - 1 > FIELD_DEGREE * PRIME_BITS)

/* d and -a, as decompress takes them. */
static const number EDWARDS_CURVE[2] = EDWARDS_COEFFICIENTS;

static NEVER_INLINE void number_multiply(number *out, const number *a, const number *b) {
  fe factor;
  fe_set(&factor, b);
  number_times_fe(out, a, &factor);
}

static inline void point_complete(extended *p) {
  p->z = NUMBER_ONE;
  number_multiply(&p->t, &p->x, &p->y);
}

/* From x then y, as the ABI holds a point. */
static NEVER_INLINE void point_from_pair(extended *p, const uint8_t *pair) {
  for (unsigned k = 0; k < 2; k++) p->at[k] = coordinate_from_bytes(pair + k * FIELD_BYTES);
  point_complete(p);
}

static inline void point_to_pair(uint8_t *pair, const extended *p) {
  number_to_bytes(pair, FIELD_BYTES, &p->x);
  number_to_bytes(pair + FIELD_BYTES, FIELD_BYTES, &p->y);
}

static NEVER_INLINE void point_negate_if(extended *p, uint64_t mask) {
  coordinate_negate_if(&p->x, mask);
  coordinate_negate_if(&p->t, mask);
}

/* Divides the first `coordinates` of each point by the next one. Division by zero gives zero. */
static NEVER_INLINE void divide_each(call *call, extended *points, size_t count, unsigned coordinates) {
  number *denominators = TAKE(&call->memory, number, count);
  for (size_t i = 0; i < count; i++) denominators[i] = points[i].at[coordinates];
  const fe *inverses = fe_invert_each(&call->memory, denominators, count);
  for (size_t i = 0; i < count; i++) {
    for (unsigned k = 0; k < coordinates; k++) number_times_fe(&points[i].at[k], &points[i].at[k], &inverses[i]);
  }
}

/* Makes x and y affine; z and t are stale afterwards. */
static inline void normalize_each(call *call, extended *points, size_t count) { divide_each(call, points, count, 2); }

/* x <- x/y: how the ladder and the maps between the forms give their result. */
static inline void fraction_each(call *call, extended *points, size_t count) { divide_each(call, points, count, 1); }

/* Z <- 1, with T to match. The points are public, so the scratch needs no wiping and is given back. */
static NEVER_INLINE void make_affine_public(call *call, extended *points, size_t count) {
  const size_t mark = call->memory.used;
  normalize_each(call, points, count);
  for (size_t i = 0; i < count; i++) point_complete(&points[i]);
  call->memory.used = mark;
}

static inline void point_encode(uint8_t *bytes, const extended *affine) {
  number_encode(bytes, &affine->y);
  bytes[ENCODED_BYTES - 1] |= (uint8_t)(coordinate_sign(&affine->x) << 7);
}

/* A decoding in progress keeps the sign in x, and in z whether any padding is set. */
static inline void decode_begin(extended *p, const uint8_t *bytes) {
  p->y = coordinate_from_bytes(bytes);
  p->x = (number){{bytes[ENCODED_BYTES - 1] >> 7}};
  if (!HAS_PADDING) return;
  uint8_t again[ENCODED_BYTES];
  number_encode(again, &p->y);
  again[ENCODED_BYTES - 1] |= bytes[ENCODED_BYTES - 1] & 0x80;
  p->z = NUMBER_ZERO;
  for (size_t i = 0; i < ENCODED_BYTES; i++) p->z.word[0] |= again[i] ^ bytes[i];
}

/* A result's z is 1, or 0 if there is no such point or, unless `lenient`, its encoding was not the canonical one. */
static NEVER_INLINE extended *decode_each_vartime(call *call, const number curve[2], const extended *begun,
                                                  size_t count, int lenient) {
  extended *points = run_each(call, decompress_choices, (job){.points = begun, .count = count, .curve = curve});
  for (size_t i = 0; i < count; i++) {
    const uint64_t sign = begun[i].x.word[0];
    point_negate_if(&points[i], mask_from_bit(coordinate_sign(&points[i].x) ^ sign));
    const int canonical = number_equal_mask(&points[i].y, &begun[i].y) && coordinate_sign(&points[i].x) == sign &&
                          !(HAS_PADDING && begun[i].z.word[0]);
    if (!canonical && !lenient) points[i].z = NUMBER_ZERO;
  }
  return points;
}

static inline int point_is_decoded(const extended *p) { return p->z.word[0] != 0; }

static inline int is_listed_vartime(const number *value, const number *list, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (number_equal_mask(value, &list[i])) return 1;
  }
  return 0;
}

/* The same as [h]P = O, which is Bos et al.'s test. */
static inline int has_small_order_vartime(const extended *affine) {
  static const number small_order_y[] = SMALL_ORDER_Y;
  return is_listed_vartime(&affine->y, small_order_y, COUNT_OF(small_order_y));
}

/* No valid point has Z = 0, but an exception to an addition law, or a fault that zeroes everything, must not pass. */
static inline int is_identity_vartime(const extended *p) {
  return number_zero_mask(&p->x) && number_equal_mask(&p->y, &p->z) && !number_zero_mask(&p->z);
}

/* sum <- 2^doublings sum + p, on the base engine's field. `p` may be null. */
static NEVER_INLINE void point_accumulate(extended *sum, unsigned doublings, const extended *p) {
  point total, addend;
  point_load(&total, sum, 1);
  point_double_times(&total, doublings);
  if (p) {
    fe given;
    conversion_load(&given);
    point_load(&addend, p, 1);
    point_add(&total, &addend, &given);
  }
  point_store(sum, 1, &total, 4);
}

/*
 * p <- [h]p, by doubling alone (Bos et al., algorithm 3). On a curve whose law is not complete, a doubling can land at
 * infinity only from a point of small order, and the next one then brings it back.
 */
static inline void clear_cofactor(extended *p) { point_accumulate(p, COFACTOR_BITS, NULL); }
