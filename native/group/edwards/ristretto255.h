/* The steps of ristretto255 (RFC 9496, section 4.3), under the RFC's names. group/ristretto.h says what each does. */
#pragma once

#include "group/edwards/ratios.h"

static void decode_first(ratio *r, const extended *p, const fe *one) {
  fe *u1 = &r->kept[0], *u2 = &r->kept[1], *v = &r->kept[2], t;
  fe_set(&t, &p->x);
  fe_square(&t, &t);
  fe_subtract(u1, one, &t);
  fe_add(u2, one, &t);
  fe_square(&t, u2);
  fe_square(v, u1);
  fe_times_number(v, v, &EDWARDS_CURVE[0]);
  fe_add(v, v, &t);
  fe_negate(v, v);
  fe_multiply(&r->v, v, &t);
}

static void decode_second(extended *p, ratio *r, uint64_t is_square, const fe *one MAYBE_UNUSED) {
  const fe *u1 = &r->kept[0], *u2 = &r->kept[1], *v = &r->kept[2];
  fe x, y;
  fe_multiply(&x, &r->root, u2);
  fe_multiply(&y, &r->root, &x);
  fe_multiply(&y, &y, v);
  fe_multiply(&y, &y, u1);
  fe_times_number(&x, &x, &p->x);
  fe_add(&x, &x, &x);
  fe_make_absolute(&x);
  fe_get(&p->x, &x);
  fe_get(&p->y, &y);
  fe_multiply(&x, &x, &y);
  p->z.word[0] = is_square & ~fe_negative_mask(&x) & ~number_zero_mask(&p->y);
}

static void encode_first(ratio *r, const extended *p, const fe *one MAYBE_UNUSED) {
  fe *u1 = &r->kept[0], *u2 = &r->kept[1], z_minus_y, y;
  fe_set(&y, &p->y);
  fe_set(u1, &p->z);
  fe_subtract(&z_minus_y, u1, &y);
  fe_add(u1, u1, &y);
  fe_multiply(u1, u1, &z_minus_y);
  fe_times_number(u2, &y, &p->x);
  fe_square(&r->v, u2);
  fe_multiply(&r->v, &r->v, u1);
}

static void encode_second(extended *p, ratio *r, uint64_t is_square MAYBE_UNUSED, const fe *one MAYBE_UNUSED) {
  static const number invsqrt_a_minus_d = RISTRETTO_INVSQRT_A_MINUS_D;
  fe *den1 = &r->kept[0], *den2 = &r->kept[1], z_inv, x, y, ix, iy, t;
  fe_multiply(den1, den1, &r->root);
  fe_multiply(den2, den2, &r->root);
  fe_multiply(&z_inv, den1, den2);
  fe_times_number(&z_inv, &z_inv, &p->t);
  fe_times_number(&t, &z_inv, &p->t);
  const uint64_t rotate = fe_negative_mask(&t);
  fe_set(&x, &p->x);
  fe_set(&y, &p->y);
  fe_times_number(&ix, &x, &SQRT_MINUS_ONE);
  fe_times_number(&iy, &y, &SQRT_MINUS_ONE);
  fe_times_number(den1, den1, &invsqrt_a_minus_d);
  fe_replace_if(den2, rotate, den1);
  fe_replace_if(&x, rotate, &iy);
  fe_replace_if(&y, rotate, &ix);
  fe_multiply(&x, &x, &z_inv);
  fe_negate_if(&y, fe_negative_mask(&x));
  fe_set(&t, &p->z);
  fe_subtract(&y, &t, &y);
  fe_multiply(&y, &y, den2);
  fe_make_absolute(&y);
  fe_get(&p->x, &y);
}

static void derive_first(ratio *ratio, const extended *p, const fe *one) {
  static const number one_minus_d_sq = RISTRETTO_ONE_MINUS_D_SQ;
  fe *r = &ratio->kept[0], d, rd;
  fe_set(r, &p->x);
  fe_square(r, r);
  fe_times_number(r, r, &SQRT_MINUS_ONE);
  fe_add(&ratio->u, r, one);
  fe_times_number(&ratio->u, &ratio->u, &one_minus_d_sq);
  fe_set(&d, &EDWARDS_CURVE[0]);
  fe_multiply(&rd, r, &d);
  fe_add(&rd, &rd, one);
  fe_add(&d, &d, r);
  fe_multiply(&ratio->v, &rd, &d);
  fe_negate(&ratio->v, &ratio->v);
}

static void derive_second(extended *p, ratio *ratio, uint64_t is_square, const fe *one) {
  static const number d_minus_one_sq = RISTRETTO_D_MINUS_ONE_SQ, sqrt_ad_minus_one = RISTRETTO_SQRT_AD_MINUS_ONE;
  fe *r = &ratio->kept[0], *s = &ratio->root, c, w0, w1, w2, w3;
  fe_times_number(&w0, s, &p->x);
  fe_negate_if(&w0, ~fe_negative_mask(&w0));
  fe_replace_if(s, ~is_square, &w0);
  fe_negate(&c, one);
  fe_replace_if(&c, ~is_square, r);
  fe_subtract(&w1, r, one);
  fe_multiply(&w1, &w1, &c);
  fe_times_number(&w1, &w1, &d_minus_one_sq);
  fe_subtract(&w1, &w1, &ratio->v);
  fe_times_number(&w1, &w1, &sqrt_ad_minus_one);
  fe_multiply(&w0, s, &ratio->v);
  fe_add(&w0, &w0, &w0);
  fe_square(s, s);
  fe_subtract(&w2, one, s);
  fe_add(&w3, one, s);
  point_from_fractions(p, &w0, &w1, &w2, &w3);
}
