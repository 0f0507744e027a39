/* The power that a square root begins with. For p = 3 mod 4 it is the whole of it. */
#pragma once

#include "group/weierstrass/points.h"

#define POWER_WINDOW 4

/* x <- x^(2^squarings) * factor. */
static NEVER_INLINE void power_step(fe *x, unsigned squarings, const fe *factor, const word *m) {
  NOT_UNROLLED while (squarings-- > 0) fe_square(x, x, m);
  if (factor) fe_multiply(x, x, factor, m);
}

/* A leading run of ones, which most of these primes give, by doubling its length; the rest by sliding windows. */
static inline void fe_power(fe *out, const fe *base, const number *exponent, const group *g) {
  const word *m = g->f.data;
  unsigned left = number_length_vartime(exponent), run = 0;
  for (; left > 0 && number_bits(exponent, left - 1, 1); left--) run++;
  *out = run > 0 ? *base : g->one;
  for (unsigned digit = 31 - (unsigned)__builtin_clz(run | 1); digit-- > 0;) {
    const fe half = *out;
    power_step(out, run >> (digit + 1), &half, m);
    if (run >> digit & 1) power_step(out, 1, base, m);
  }

  fe odd[1 << (POWER_WINDOW - 1)], square;
  unsigned known = 1;
  odd[0] = *base;
  fe_square(&square, base, m);
  while (left > 0) {
    unsigned width = number_bits(exponent, left - 1, 1) ? (unsigned)smaller(left, POWER_WINDOW) : 1;
    unsigned value = (unsigned)number_bits(exponent, left - width, width);
    for (; width > 1 && value % 2 == 0; width--) value /= 2;
    for (; known <= value / 2; known++) fe_multiply(&odd[known], &odd[known - 1], &square, m);
    power_step(out, width, value ? &odd[value / 2] : NULL, m);
    left -= width;
  }
}

uint32_t JOIN(ENGINE, root)(const job *work) {
  group g;
  group_open(&g, work->curve);
  const word *m = g.f.data;
  fe b, v, w;
  fe_set(&b, &work->curve->b, &g.f);
  for (size_t i = 0; i < work->count; i += BATCH) {
    point p;
    coordinates_load(p.at, 1, work->points + i, work->count - i, &g);
    fe_square(&v, &p.at[0], m);
    fe_add(&v, &v, &g.k.at[0], m);
    fe_multiply(&v, &v, &p.at[0], m);
    fe_add(&v, &v, &b, m);
    fe_power(&w, &v, &work->curve->root_exponent, &g);
    fe_multiply(&p.at[1], &w, &v, m);
    fe_multiply(&p.at[2], &w, &p.at[1], m);
    point_store(work->out + i, work->count - i, &p, &g);
  }
  return ENGINE_BIT;
}
