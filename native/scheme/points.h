/* Arrays of Edwards points: normalising, encoding, decoding, and the map to the Montgomery curve. */
#pragma once

#include "field/batch_inverse.h"
#include "group/edwards.h"
#include "scheme/dispatch.h"

#include FAMILY_CHOICES

#define SIGN_BIT (8 * FIELD_BYTES - 1)
_Static_assert(SIGN_BIT == FIELD_BITS, "an encoding is y with the sign of x just above it");

static NEVER_INLINE void number_multiply(number *out, const number *a, const number *b) {
  fe factor;
  fe_set(&factor, b);
  number_times_fe(out, a, &factor);
}

static inline void point_complete(extended *p) {
  p->z = NUMBER_ONE;
  number_multiply(&p->t, &p->x, &p->y);
}

/* From x then y, as the ABI holds a point. Spare bits are dropped, so any bytes are safe to compute on. */
static NEVER_INLINE void point_from_pair(extended *p, const uint8_t *pair) {
  for (unsigned k = 0; k < 2; k++) {
    p->at[k] = number_from_bytes(pair + k * FIELD_BYTES, FIELD_BYTES);
    number_truncate(&p->at[k], FIELD_BITS);
  }
  point_complete(p);
}

static inline void point_to_pair(uint8_t *pair, const extended *p) {
  number_to_bytes(pair, FIELD_BYTES, &p->x);
  number_to_bytes(pair + FIELD_BYTES, FIELD_BYTES, &p->y);
}

static NEVER_INLINE void point_negate_if(extended *p, uint64_t mask) {
  number_negate_if(&p->x, mask, &FIELD_MODULUS);
  number_negate_if(&p->t, mask, &FIELD_MODULUS);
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

/* x <- x/y: how the ladder and the map below give a u. */
static inline void fraction_each(call *call, extended *points, size_t count) { divide_each(call, points, count, 1); }

/* (x : y) <- u = (Z + Y : Z - Y). */
static NEVER_INLINE void point_to_fraction(extended *out, const extended *p) {
  fe y, z, result;
  fe_set(&y, &p->y);
  fe_set(&z, &p->z);
  fe_add(&result, &z, &y);
  fe_get(&out->x, &result);
  fe_subtract(&result, &z, &y);
  fe_get(&out->y, &result);
}

static inline void point_encode(uint8_t *bytes, const extended *affine) {
  number encoded = affine->y;
  number_put_bits(&encoded, SIGN_BIT, affine->x.word[0] & 1);
  number_to_bytes(bytes, FIELD_BYTES, &encoded);
}

/* A decoding in progress keeps the sign in x. */
static inline void decode_begin(extended *p, const uint8_t *bytes) {
  p->y = number_from_bytes(bytes, FIELD_BYTES);
  p->x = (number){{number_bits(&p->y, SIGN_BIT, 1)}};
  number_truncate(&p->y, FIELD_BITS);
}

/* A result's z is 1, or 0 if there is no such point or, unless `lenient`, its encoding was not the canonical one. */
static NEVER_INLINE extended *decode_each_vartime(call *call, const extended *begun, size_t count, int lenient) {
  extended *points = run_each(call, decompress_choices, (job){.points = begun, .count = count});
  for (size_t i = 0; i < count; i++) {
    const uint64_t sign = begun[i].x.word[0];
    point_negate_if(&points[i], mask_from_bit((points[i].x.word[0] ^ sign) & 1));
    const int canonical = number_equal_mask(&points[i].y, &begun[i].y) && (points[i].x.word[0] & 1) == sign;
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

static inline int has_small_order_vartime(const extended *affine) {
  static const number small_order_y[] = SMALL_ORDER_Y;
  return is_listed_vartime(&affine->y, small_order_y, COUNT_OF(small_order_y));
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
