/*
 * The operations behind Point. A point crosses the ABI as an affine pair, or as a sum, which has Z too. Z = 0 marks an
 * affine pair there, and Y = 0 the identity in both.
 */
#pragma once

#include "scheme/weierstrass/sums.h"

enum { PAIR = 2, SUM = 3 }; /* how many coordinates */

/* Returns a mask, set for the identity. Coordinates that are not below p read as zero, so any bytes are safe. */
static NEVER_INLINE uint64_t coordinates_read(const session *s, projective *p, const uint8_t *bytes, unsigned count) {
  p->z = NUMBER_ZERO;
  for (unsigned k = 0; k < count; k++) {
    number_read(&p->at[k], bytes + k * s->field_bytes, s->field_bytes);
    number_select(&p->at[k], number_less_mask(&p->at[k], &s->curve->p.value), &p->at[k], &NUMBER_ZERO);
  }
  const uint64_t identity = number_zero_mask(&p->y);
  p->y.word[0] |= identity & 1;
  p->z.word[0] |= number_zero_mask(&p->z) & ~identity & 1;
  return identity;
}

static NEVER_INLINE void coordinates_write(const session *s, uint8_t *bytes, const projective *p, unsigned count) {
  const uint64_t identity = number_zero_mask(&p->z);
  for (unsigned k = 0; k < count; k++) number_write(bytes + k * s->field_bytes, s->field_bytes, &p->at[k], identity);
}

/* A multiple of the identity is read as zero times the generator. Returns the status. */
static NEVER_INLINE uint8_t term_read(const session *s, projective *p, number *k, const uint8_t *pair,
                                      const uint8_t *scalar) {
  const uint64_t out_of_range = scalar_read(s, k, scalar);
  if (pair) {
    const uint64_t identity = coordinates_read(s, p, pair, PAIR);
    const projective generator = generator_of(s);
    for (unsigned i = 0; i < 3; i++) number_select(&p->at[i], identity, &generator.at[i], &p->at[i]);
    number_select(k, identity, &NUMBER_ZERO, k);
  }
  return scalar_status(out_of_range);
}

static void weierstrass_add(const session *s, const weierstrass_add_input *in, weierstrass_add_output *out) {
  projective *sums = TAKE_FOR(s, projective, s->count), *addends = TAKE_FOR(s, projective, s->count);
  for (size_t i = 0; i < s->count; i++) {
    coordinates_read(s, &sums[i], in[i].left, SUM);
    coordinates_read(s, &addends[i], in[i].right, SUM);
    modular_negate_if(&addends[i].y, mask_from_bit((uint64_t)has_flag(s, FLAG_SUBTRACT)), &s->p);
  }
  add_each(s, sums, addends, s->count);
  const int affine = has_flag(s, FLAG_AFFINE);
  if (affine) normalize_each(s, sums, s->count);
  for (size_t i = 0; i < s->count; i++) coordinates_write(s, out[i].point, &sums[i], affine ? PAIR : SUM);
}

static void weierstrass_multiply(const session *s, const weierstrass_multiply_input *in,
                                 weierstrass_multiply_output *out) {
  const int is_base = has_flag(s, FLAG_BASE_POINT);
  projective *points = TAKE_FOR(s, projective, s->count);
  number *scalars = TAKE_FOR(s, number, s->count);
  for (size_t i = 0; i < s->count; i++)
    out[i].status = term_read(s, &points[i], &scalars[i], is_base ? NULL : in[i].point, in[i].scalar);
  projective *multiples =
      is_base ? base_multiply_each(s, scalars, s->count) : multiply_each(s, points, scalars, s->count);
  normalize_each(s, multiples, s->count);
  for (size_t i = 0; i < s->count; i++) coordinates_write(s, out[i].point, &multiples[i], PAIR);
}

static void weierstrass_sum_vartime(const session *s, const weierstrass_sum_vartime_input *in,
                                    weierstrass_sum_vartime_output *out) {
  projective *points = TAKE_FOR(s, projective, s->count), sum;
  number *scalars = TAKE_FOR(s, number, s->count);
  for (size_t i = 0; i < s->count; i++) out->status |= term_read(s, &points[i], &scalars[i], in[i].point, in[i].scalar);
  sum_vartime(s, &sum, points, scalars, s->count);
  normalize_each(s, &sum, 1);
  coordinates_write(s, out->point, &sum, PAIR);
}
