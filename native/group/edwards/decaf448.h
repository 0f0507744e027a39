/* The steps of decaf448 (RFC 9496, section 5.3), under the RFC's names. group/ristretto.h says what each does. */
#pragma once

#include "group/edwards/ratios.h"

static const number SQRT_MINUS_D = RISTRETTO_SQRT_MINUS_D, INVSQRT_MINUS_D = RISTRETTO_INVSQRT_MINUS_D;
static const number ONE_MINUS_D = RISTRETTO_ONE_MINUS_D, ONE_MINUS_TWO_D = RISTRETTO_ONE_MINUS_TWO_D;

static void decode_first(ratio *r, const extended *p, const fe *one) {
  fe *ss = &r->kept[0], *u1 = &r->kept[1], *u2 = &r->kept[2], t;
  fe_set(ss, &p->x);
  fe_square(ss, ss);
  fe_add(u1, one, ss);
  fe_square(&t, u1);
  fe_times_number(u2, ss, &EDWARDS_CURVE[0]);
  for (unsigned i = 0; i < 2; i++) fe_add(u2, u2, u2);
  fe_subtract(u2, &t, u2);
  fe_multiply(&r->v, u2, &t);
}

static void decode_second(extended *p, ratio *r, uint64_t is_square, const fe *one) {
  fe *ss = &r->kept[0], *u1 = &r->kept[1], *u2 = &r->kept[2], x, y;
  fe_multiply(u1, u1, &r->root);
  fe_times_number(&x, u1, &p->x);
  fe_add(&x, &x, &x);
  fe_times_number(&x, &x, &SQRT_MINUS_D);
  fe_make_absolute(&x);
  fe_multiply(&x, &x, &r->root);
  fe_multiply(&x, &x, u2);
  fe_times_number(&x, &x, &INVSQRT_MINUS_D);
  fe_subtract(&y, one, ss);
  fe_multiply(&y, &y, u1);
  fe_get(&p->x, &x);
  fe_get(&p->y, &y);
  p->z.word[0] = is_square;
}

static void encode_first(ratio *r, const extended *p, const fe *one MAYBE_UNUSED) {
  fe *u1 = &r->kept[0], xx;
  fe_set(&xx, &p->x);
  fe_square(&xx, &xx);
  fe_set(u1, &p->t);
  fe_square(u1, u1);
  fe_subtract(u1, &xx, u1);
  fe_multiply(&r->v, u1, &xx);
  fe_times_number(&r->v, &r->v, &ONE_MINUS_D);
}

static void encode_second(extended *p, ratio *r, uint64_t is_square MAYBE_UNUSED, const fe *one MAYBE_UNUSED) {
  fe s, t;
  fe_multiply(&s, &r->root, &r->kept[0]);
  fe_times_number(&s, &s, &SQRT_MINUS_D);
  fe_make_absolute(&s);
  fe_times_number(&s, &s, &INVSQRT_MINUS_D);
  fe_times_number(&s, &s, &p->z);
  fe_set(&t, &p->t);
  fe_subtract(&s, &s, &t);
  fe_multiply(&s, &s, &r->root);
  fe_times_number(&s, &s, &p->x);
  fe_times_number(&s, &s, &ONE_MINUS_D);
  fe_make_absolute(&s);
  fe_get(&p->x, &s);
}

static void derive_first(ratio *ratio, const extended *p, const fe *one) {
  fe *r_plus_one = &ratio->kept[0], *r_minus_one = &ratio->kept[1], r, u0;
  fe_set(&r, &p->x);
  fe_square(&r, &r);
  fe_negate(&r, &r);
  fe_add(r_plus_one, &r, one);
  fe_subtract(r_minus_one, &r, one);
  fe_times_number(&u0, r_minus_one, &EDWARDS_CURVE[0]);
  fe_subtract(&r, &u0, &r);
  fe_add(&u0, &u0, one);
  fe_multiply(&ratio->v, &u0, &r);
  fe_multiply(&ratio->v, &ratio->v, r_plus_one);
  fe_set(&ratio->u, &ONE_MINUS_TWO_D);
}

static void derive_second(extended *p, ratio *ratio, uint64_t is_square, const fe *one) {
  fe *v = &ratio->root, s, sign = *one, w1, w2, w3;
  fe_times_number(&s, v, &p->x);
  fe_replace_if(v, ~is_square, &s);
  fe_negate_if(&sign, ~is_square);
  fe_multiply(&s, v, &ratio->kept[0]);
  fe_multiply(&w3, v, &s);
  fe_multiply(&w3, &w3, &ratio->kept[1]);
  fe_multiply(&w3, &w3, &ratio->u);
  fe_add(&w3, &w3, &sign);
  fe_square(&w2, &s);
  fe_add(&w1, &w2, one);
  fe_subtract(&w2, &w2, one);
  fe_make_absolute(&s);
  fe_add(&s, &s, &s);
  point_from_fractions(p, &s, &w1, &w2, &w3);
}
