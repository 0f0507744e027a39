/*
 * group/map.h on a curve of prime order with p = 3 mod 4: the simplified SWU map (RFC 9380, sections 6.6.2 and 6.6.3).
 * Elements here are factors, in the sense of field/modular.h. A projective point may share that factor.
 */
#pragma once

#include "group/weierstrass/multiples.h"

/* The map's curve, its Z and sqrt(-Z), 2^(4L), and the isogeny's constants if that curve is not the call's. */
typedef union {
  struct {
    number a, b, z, root_of_minus_z, half_shift, pole, linear, quadratic;
  };
  number at[8];
} swu_constants;

/* The first candidate is x = n/d, whose y^2 is numerator/d^3. */
typedef struct {
  number u, z_uu, n, d, numerator, denominator;
} swu_step;

static NEVER_INLINE void times(call *call, number *out, const number *a, const number *b) {
  modular_product(out, a, b, &call->curve->p);
}

static inline void plus(call *call, number *out, const number *a, const number *b) {
  modular_add(out, a, b, &call->curve->p);
}

/* sum <- sum + ab. */
static NEVER_INLINE void add_product(call *call, number *sum, const number *a, const number *b) {
  number product;
  times(call, &product, a, b);
  plus(call, sum, sum, &product);
}

static NEVER_INLINE uint64_t odd_mask(call *call, const number *factor) {
  number value;
  times(call, &value, factor, &NUMBER_ONE);
  return mask_from_bit(value.word[0] & 1);
}

/* Gives the plain product of the numerator and the denominator, for the engine. */
static inline void swu_begin(call *call, swu_step *s, number *base, const uint8_t *bytes, const swu_constants *k) {
  enum { HALF = MAP_ELEMENT_BYTES / 2 };
  number high, t;
  number_read(&high, bytes, HALF);
  number_read(&t, bytes + HALF, HALF);
  add_product(call, &t, &high, &k->half_shift);
  modular_factor(&s->u, &t, &call->curve->p);
  times(call, &s->z_uu, &s->u, &s->u);
  times(call, &s->z_uu, &s->z_uu, &k->z);

  /* With t = Z^2 u^4 + Z u^2, x = B(t + 1)/(-At), or B/(AZ) where t is zero. */
  t = s->z_uu;
  add_product(call, &t, &s->z_uu, &s->z_uu);
  s->n = k->b;
  add_product(call, &s->n, &k->b, &t);
  modular_negate_if(&t, ~(uint64_t)0, &call->curve->p);
  number_select(&t, number_zero_mask(&t), &k->z, &t);
  times(call, &s->d, &k->a, &t);

  times(call, &t, &s->d, &s->d);
  times(call, &s->denominator, &t, &s->d);
  times(call, &t, &t, &k->a);
  add_product(call, &t, &s->n, &s->n);
  times(call, &s->numerator, &t, &s->n);
  add_product(call, &s->numerator, &k->b, &s->denominator);
  times(call, base, &s->numerator, &s->denominator);
  times(call, base, base, &NUMBER_ONE);
}

/*
 * Velu's 3-isogeny from (n/d, y). With e = n + pole d and w = 1/(x + pole) = d/e, it is
 * ((x + linear w + quadratic w^2)/9, y(1 - linear w^2 - 2 quadratic w^3)/27). At the pole that gives the identity.
 */
static inline void isogeny(call *call, projective *out, const number *n, const number *d, const number *y,
                           const swu_constants *k) {
  number e = *n, dd, ee, last, both;
  add_product(call, &e, &k->pole, d);
  times(call, &dd, d, d);
  times(call, &ee, &e, &e);
  times(call, &last, &dd, d);
  times(call, &last, &last, &k->quadratic);
  times(call, &dd, &dd, &k->linear);
  both = last;
  add_product(call, &both, &dd, &e);

  out->x = both;
  add_product(call, &out->x, n, &ee);
  times(call, &out->x, &out->x, &e);
  times(call, &ee, &ee, &e);
  plus(call, &both, &both, &last);
  modular_negate_if(&both, ~(uint64_t)0, &call->curve->p);
  plus(call, &both, &both, &ee);
  times(call, &out->y, &both, y);
  times(call, &out->y, &out->y, d);
  times(call, &out->z, &ee, d);
  /* X times 3, and Z times 27. */
  for (unsigned i = 0; i < 4; i++) {
    number *coordinate = i == 0 ? &out->x : &out->z;
    plus(call, &both, coordinate, coordinate);
    plus(call, coordinate, coordinate, &both);
  }
}

/* If y^2 is no square, the root is that of -y^2. The second candidate is Z u^2 x, and its y^2 is Z^3 u^6 times as much.
 */
static inline void swu_end(call *call, projective *out, swu_step *s, const number *power, const swu_constants *k) {
  number y, other;
  modular_multiply(&y, power, &s->numerator, &call->curve->p);
  times(call, &other, &y, &y);
  times(call, &other, &other, &s->denominator);
  const uint64_t is_square = number_equal_mask(&other, &s->numerator);
  times(call, &other, &s->n, &s->z_uu);
  number_select(&s->n, is_square, &s->n, &other);
  times(call, &other, &y, &k->root_of_minus_z);
  times(call, &other, &other, &s->z_uu);
  times(call, &other, &other, &s->u);
  number_select(&y, is_square, &y, &other);
  modular_negate_if(&y, odd_mask(call, &y) ^ odd_mask(call, &s->u), &call->curve->p);
  if (MAP_HAS_ISOGENY) {
    isogeny(call, out, &s->n, &s->d, &y, k);
  } else {
    *out = (projective){.x = s->n, .z = s->d};
    times(call, &out->y, &y, &s->d);
  }
}

static NEVER_INLINE projective *map_each(call *call, const uint8_t *uniform, size_t count) {
  swu_constants k = {.at = MAP_CONSTANTS};
  for (unsigned i = 0; i < (MAP_HAS_ISOGENY ? 8 : 5); i++) modular_factor(&k.at[i], &k.at[i], &call->curve->p);
  swu_step *steps = TAKE(&call->memory, swu_step, count);
  projective *points = TAKE(&call->memory, projective, count);
  for (size_t i = 0; i < count; i++) swu_begin(call, &steps[i], &points[i].x, uniform + i * MAP_ELEMENT_BYTES, &k);
  const projective *powers = run_each(call, call->family->inverse_root, job_of(call, points, NULL, count));
  for (size_t i = 0; i < count; i++) swu_end(call, &points[i], &steps[i], &powers[i].x, &k);
  return points;
}

static inline void map_finish_each(call *call, projective *points, size_t count) {
  normalize_each(call, points, count);
}
