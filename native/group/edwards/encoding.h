/* Edwards points to bytes, and public ones from bytes, with every check. */
#pragma once

#include "group/edwards/sums.h"

/* An encoding is y, then any padding, then the sign of x in its last bit. */
#define HAS_PADDING (8 * ENCODED_BYTES - 1 > FIELD_DEGREE * PRIME_BITS)

static inline void point_encode(call *call MAYBE_UNUSED, uint8_t *bytes, const extended *affine) {
  number_encode(bytes, &affine->y);
  bytes[ENCODED_BYTES - 1] |= (uint8_t)(coordinate_sign(&affine->x) << 7);
}

/* A decoding in progress keeps the sign in x, and in z whether any padding is set. */
static inline void decompress_begin(extended *p, const uint8_t *bytes) {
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
static NEVER_INLINE extended *decompress_each_vartime(call *call, const number curve[2], const extended *begun,
                                                      size_t count, int lenient) {
  extended *points = run_each(call, root_engines, (job){.points = begun, .count = count, .curve = curve});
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

/* An encoded point, and its x if that is already known. */
typedef struct {
  const uint8_t *bytes, *x;
} encoded_point;

/* The ABI lays out a public key so. */
typedef struct {
  uint8_t bytes[ENCODED_BYTES], x[FIELD_BYTES], prepared;
} key_fields;

/* Only points with no known x pay for a square root. */
static NEVER_INLINE extended *points_decode_vartime(call *call, const encoded_point *encoded, size_t count,
                                                    int lenient) {
  extended *points = TAKE(&call->memory, extended, count + 1);
  size_t unknown = 0;
  for (size_t i = 0; i < count; i++) {
    if (!encoded[i].x) decompress_begin(&points[unknown++], encoded[i].bytes);
  }
  const size_t mark = call->memory.used;
  const extended *decoded = decompress_each_vartime(call, EDWARDS_CURVE, points, unknown, lenient);
  for (size_t i = 0; i < count; i++) {
    if (encoded[i].x) {
      points[i].x = coordinate_from_bytes(encoded[i].x);
      points[i].y = coordinate_from_bytes(encoded[i].bytes);
      point_complete(&points[i]);
    } else {
      points[i] = *decoded++;
    }
  }
  call->memory.used = mark;
  return points;
}

/* Records that are too short for key_fields hold only the encoding. */
static NEVER_INLINE extended *decode_each_vartime(call *call, const uint8_t *keys, size_t stride, size_t count) {
  encoded_point *encoded = TAKE(&call->memory, encoded_point, count);
  for (size_t i = 0; i < count; i++, keys += stride) {
    const key_fields *key = (const key_fields *)keys;
    encoded[i] = (encoded_point){keys, stride >= sizeof *key && key->prepared ? key->x : NULL};
  }
  return points_decode_vartime(call, encoded, count, 0);
}

static inline int is_public_key_vartime(const extended *p) {
  return point_is_decoded(p) && !has_small_order_vartime(p);
}

/* The unified law has no exception in the subgroup of order r. */
static inline int is_admitted_vartime(call *call, const extended *affine) {
  return EDWARDS_COMPLETE || is_in_subgroup_vartime(call, affine);
}

/* The equation is a x^2 + y^2 = 1 + d t^2. */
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
