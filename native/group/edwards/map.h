/*
 * group/map.h on Curve25519 and Curve448: Elligator 2 (RFC 9380, section 6.7.1) onto t^2 = s^3 + J s^2 + s, and from
 * there to the Edwards curve, by the birational map or by the 4-isogeny of RFC 7748.
 */
#pragma once

#include "group/edwards/ratios.h"
#include "group/montgomery.h"

enum { KEPT_U, KEPT_Z_UU, KEPT_DENOMINATOR };

static const number MONTGOMERY_J = MAP_J;

/* Takes u, as the halves x 2^(4L) + y. The first candidate is s = -J/d, with d = 1 + Z u^2. */
static void elligator_begin(ratio *r, const extended *p, const fe *one) {
  static const number z = MAP_Z, shift = MAP_HALF_SHIFT;
  const fe zero = {{0}};
  fe *u = &r->kept[KEPT_U], *z_uu = &r->kept[KEPT_Z_UU], *d = &r->kept[KEPT_DENOMINATOR], t;
  fe_set(u, &p->x);
  fe_times_number(u, u, &shift);
  fe_set(&t, &p->y);
  fe_add(u, u, &t);
  fe_square(z_uu, u);
  fe_times_number(z_uu, z_uu, &z);
  fe_add(d, z_uu, one);
  /* Where d is zero, the RFC's candidates are those of u = 0. */
  const uint64_t exceptional = fe_zero_mask(d);
  fe_replace_if(u, exceptional, &zero);
  fe_replace_if(z_uu, exceptional, &zero);
  fe_replace_if(d, exceptional, one);
  /* t^2 = J(J^2 Z u^2 - d^2)/d^3. */
  fe_square(&t, d);
  fe_multiply(&r->v, &t, d);
  fe_times_number(&r->u, z_uu, &MONTGOMERY_J);
  fe_times_number(&r->u, &r->u, &MONTGOMERY_J);
  fe_subtract(&r->u, &r->u, &t);
  fe_times_number(&r->u, &r->u, &MONTGOMERY_J);
}

/* From (n/d, t). Z is zero where a denominator is. */
static inline void point_from_montgomery(extended *p, const fe *n, const fe *d, const fe *t) {
  fe e, g, h, f;
#if SCHEMES_25519
  /* (c s/t, (s - 1)/(s + 1)), with c^2 = -(J + 2). */
  static const number c = MAP_BIRATIONAL_FACTOR;
  fe_times_number(&e, n, &c);
  fe_multiply(&g, d, t);
  fe_subtract(&h, n, d);
  fe_add(&f, n, d);
#else
  /* With a = n^2 - d^2 and w = 2t d^2: (2wa/(a^2 + w^2), n(w^2 - a^2)/(n a^2 - w t d (n^2 + d^2))). */
  fe a, w, sum, td;
  fe_square(&e, n);
  fe_square(&g, d);
  fe_subtract(&a, &e, &g);
  fe_add(&sum, &e, &g);
  fe_multiply(&td, t, d);
  fe_multiply(&w, &td, d);
  fe_add(&w, &w, &w);
  fe_multiply(&e, &w, &a);
  fe_add(&e, &e, &e);
  fe_multiply(&sum, &sum, &td);
  fe_multiply(&sum, &sum, &w);
  fe_square(&a, &a);
  fe_square(&w, &w);
  fe_add(&g, &a, &w);
  fe_subtract(&h, &w, &a);
  fe_multiply(&h, &h, n);
  fe_multiply(&f, n, &a);
  fe_subtract(&f, &f, &sum);
#endif
  point_from_fractions(p, &e, &g, &h, &f);
}

/* The second candidate is Z u^2 times the first, and so is its t^2. The first takes the odd t, and the second the even.
 */
static void elligator_end(extended *p, ratio *r, uint64_t is_square, const fe *one MAYBE_UNUSED) {
  static const number root_factor = MAP_ROOT_FACTOR;
  fe n, other;
  fe_set(&n, &MONTGOMERY_J);
  fe_negate(&n, &n);
  fe_multiply(&other, &n, &r->kept[KEPT_Z_UU]);
  fe_replace_if(&n, ~is_square, &other);
  fe_multiply(&other, &r->root, &r->kept[KEPT_U]);
  fe_times_number(&other, &other, &root_factor);
  fe_replace_if(&r->root, ~is_square, &other);
  fe_negate_if(&r->root, fe_negative_mask(&r->root) ^ is_square);
  point_from_montgomery(p, &n, &r->kept[KEPT_DENOMINATOR], &r->root);
  const uint64_t exceptional = number_zero_mask(&p->z);
  for (unsigned k = 0; k < 4; k++) number_select(&p->at[k], exceptional, &IDENTITY.at[k], &p->at[k]);
}

static NEVER_INLINE extended *map_each(call *call, const uint8_t *uniform, size_t count) {
  enum { HALF = MAP_ELEMENT_BYTES / 2 };
  extended *points = TAKE(&call->memory, extended, count);
  for (size_t i = 0; i < 2 * count; i++) {
    uint8_t reversed[HALF];
    for (size_t j = 0; j < HALF; j++) reversed[j] = uniform[HALF * i + HALF - 1 - j];
    points[i / 2].at[i % 2] = number_from_bytes(reversed, HALF);
  }
  step_each(call, points, count, elligator_begin, elligator_end);
  return points;
}

/* On Curve448, u = y^2/x^2 is the dual of the isogeny, so the two together multiply by the cofactor. */
static inline void point_to_cleared_fraction(extended *p) {
#if SCHEMES_25519
  clear_cofactor(p);
  point_to_fraction(p, p);
#else
  const number x = p->x;
  number_multiply(&p->x, &p->y, &p->y);
  number_multiply(&p->y, &x, &x);
#endif
}

static NEVER_INLINE void map_finish_each(call *call, extended *points, size_t count) {
  const int as_u = has_flag(call, FLAG_MONTGOMERY);
  for (size_t i = 0; i < count; i++) {
    if (as_u) point_to_cleared_fraction(&points[i]);
    else clear_cofactor(&points[i]);
  }
  divide_each(call, points, count, as_u ? 1 : 2);
}
