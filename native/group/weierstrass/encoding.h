/* Public points from bytes, with every check (SEC 1; Bos et al., algorithm 2), and points to bytes. */
#pragma once

#include "group/weierstrass/multiples.h"
#include "group/weierstrass/square_root.h"

/* A point that is being decoded keeps one of these in z. Afterwards z is 1, or 0 if it was refused. */
enum { REFUSED, CHECKED_BEFORE, UNCHECKED, NEEDS_EVEN_Y, NEEDS_ODD_Y };

static inline int point_is_decoded(const projective *p) { return p->z.word[0] != REFUSED; }

static NEVER_INLINE void decode_begin(call *call, projective *p, const uint8_t *bytes, uint8_t encoding) {
  *p = (projective){.z = {{REFUSED}}};
  const uint8_t prefix = encoding == ENCODING_X_ONLY ? 2 : *bytes++;
  number_read(&p->x, bytes, call->curve->field_bytes);
  if (encoding == ENCODING_X_ONLY || encoding == ENCODING_COMPRESSED) {
    if ((prefix | 1) == 3) p->z.word[0] = NEEDS_EVEN_Y + (prefix & 1);
  } else if (prefix == 4) {
    number_read(&p->y, bytes + call->curve->field_bytes, call->curve->field_bytes);
    p->z.word[0] = encoding == ENCODING_PREPARED ? CHECKED_BEFORE : UNCHECKED;
  }
}

/* Both sides of the equation come out divided by Montgomery's R. */
static inline int is_on_curve_vartime(call *call, const projective *p) {
  number x, left, right;
  modular_product(&left, &p->y, &p->y, &call->curve->p);
  modular_factor(&x, &p->x, &call->curve->p);
  modular_product(&right, &x, &p->x, &call->curve->p);
  modular_add(&right, &right, &call->curve->descriptor->a, &call->curve->p);
  modular_product(&right, &right, &p->x, &call->curve->p);
  modular_add(&right, &right, &call->curve->scaled_b, &call->curve->p);
  return number_equal_mask(&left, &right) != 0;
}

/*
 * Whether [r - 1]P = -P. For a point of order r no addition meets an exception: r - 1 is even, so each has an odd sum
 * and difference of about r/2 at most. Any other point either meets one or gets its true multiple.
 */
static NEVER_INLINE int has_order_r_vartime(call *call, const projective *p) {
  number scalar = *order_of(call), x, y;
  scalar.word[0]--;
  projective multiple;
  if (!try_sum_vartime(call, &multiple, p, &scalar, 1, NULL)) return 0;
  modular_multiply(&x, &p->x, &multiple.z, &call->curve->p);
  modular_multiply(&y, &p->y, &multiple.z, &call->curve->p);
  modular_negate_if(&y, ~(uint64_t)0, &call->curve->p);
  return number_equal_mask(&x, &multiple.x) && number_equal_mask(&y, &multiple.y);
}

static inline void decompress_each_vartime(call *call, projective *points, size_t count) {
  projective *wanted = TAKE(&call->memory, projective, count);
  size_t unknown = 0;
  for (size_t i = 0; i < count; i++) {
    if (points[i].z.word[0] >= NEEDS_EVEN_Y) wanted[unknown++] = points[i];
  }
  if (unknown == 0) return;
  const projective *root = run_each(call, call->family->root, job_of(call, wanted, NULL, unknown));
  logarithm log;
  if (call->curve->descriptor->two_adicity > 1) logarithm_init(&log, call);
  for (projective *p = points; p < points + count; p++) {
    if (p->z.word[0] < NEEDS_EVEN_Y) continue;
    p->y = root->y;
    if (call->curve->descriptor->two_adicity > 1) root_finish_vartime(&log, &p->y, &root->z);
    modular_negate_if(&p->y, mask_from_bit((p->y.word[0] ^ (p->z.word[0] - NEEDS_EVEN_Y)) & 1), &call->curve->p);
    root++;
  }
}

/* A refused point becomes the generator, with z = 0, so that it is safe to compute on. */
static NEVER_INLINE void decode_finish_vartime(call *call, projective *points, size_t count) {
  const size_t mark = call->memory.used;
  const number *p = prime_of(call);
  for (size_t i = 0; i < count; i++) {
    if (!number_less_mask(&points[i].x, p) || !number_less_mask(&points[i].y, p)) points[i].z = NUMBER_ZERO;
  }
  decompress_each_vartime(call, points, count);
  for (projective *point = points; point < points + count; point++) {
    const int needs_order = (call->curve->descriptor->cofactor > 1 || has_flag(call, FLAG_CHECK_ORDER)) &&
                            point->z.word[0] != CHECKED_BEFORE;
    const int valid = point_is_decoded(point) && is_on_curve_vartime(call, point) &&
                      (!needs_order || has_order_r_vartime(call, point));
    if (!valid) *point = generator_of(call);
    point->z = (number){{(uint64_t)valid}};
  }
  call->memory.used = mark;
}

/* The ABI lays out a public key so. */
typedef struct {
  uint8_t bytes[1 + 2 * sizeof(number)], encoding;
} key_fields;

/* If the call has tables, its keys are prepared ones, and were checked when those were filled. */
static NEVER_INLINE projective *decode_each_vartime(call *call, const uint8_t *keys, size_t stride, size_t count) {
  projective *points = TAKE(&call->memory, projective, count);
  for (size_t i = 0; i < count; i++, keys += stride)
    decode_begin(call, &points[i], keys, ((const key_fields *)keys)->encoding);
  if (!call->tables) decode_finish_vartime(call, points, count);
  return points;
}

/* This writes x alone, unless the flags ask for an encoding of SEC 1. */
static NEVER_INLINE void point_encode_unless(call *call, uint8_t *bytes, const projective *affine, uint64_t failed) {
  const int whole = has_flag(call, FLAG_UNCOMPRESSED);
  if (has_flag(call, FLAG_COMPRESSED | FLAG_UNCOMPRESSED))
    *bytes++ = (uint8_t)((whole ? 4 : 2 | (affine->y.word[0] & 1)) & ~failed);
  number_write(bytes, call->curve->field_bytes, &affine->x, failed);
  if (whole) number_write(bytes + call->curve->field_bytes, call->curve->field_bytes, &affine->y, failed);
}

static inline void point_encode(call *call, uint8_t *bytes, const projective *affine) {
  point_encode_unless(call, bytes, affine, 0);
}
