/* The power that a square root begins with. For p = 3 mod 4 it is the whole of it. */
#pragma once

#include "group/weierstrass/points.h"

/* Lanes keep the multiplier busy by themselves. */
#define POWER_WAYS (BATCH == 1 ? 2 : 1)
#include "field/power.h"

#define POWER_WINDOW 4

typedef struct {
  fe way[POWER_WAYS];
} chains;

/* After the leading run of ones, by sliding windows. */
static inline void fe_power(chains *out, const chains *base, const number *exponent, size_t ways, const group *g) {
  const word *m = g->f.data;
  for (size_t i = 0; i < ways; i++) out->way[i] = g->one;
  unsigned left = number_zero_mask(exponent) ? 0 : power_begin(out->way, base->way, exponent, ways, m), known = 1;

  chains odd[1 << (POWER_WINDOW - 1)], square = *base;
  odd[0] = *base;
  power_step(square.way, 1, NULL, ways, m);
  while (left > 0) {
    unsigned width = number_bits(exponent, left - 1, 1) ? (unsigned)smaller(left, POWER_WINDOW) : 1;
    unsigned value = (unsigned)number_bits(exponent, left - width, width);
    for (; width > 1 && value % 2 == 0; width--) value /= 2;
    for (; known <= value / 2; known++) {
      odd[known] = odd[known - 1];
      power_step(odd[known].way, 0, square.way, ways, m);
    }
    power_step(out->way, width, value ? odd[value / 2].way : NULL, ways, m);
    left -= width;
  }
}

uint32_t JOIN(ENGINE, root)(const job *work) {
  group g;
  group_open(&g, work->curve);
  const word *m = g.f.data;
  fe b;
  fe_set(&b, &work->curve->b, &g.f);
  for (size_t first = 0; first < work->count; first += POWER_WAYS * BATCH) {
    const size_t ways = smaller(POWER_WAYS, work->count - first);
    point p[POWER_WAYS];
    chains v = {0}, w = {0};
    for (size_t k = 0, i = first; k < ways; k++, i += BATCH) {
      coordinates_load(p[k].at, 1, work->points + i, work->count - i, &g);
      fe_square(&v.way[k], &p[k].at[0], m);
      fe_add(&v.way[k], &v.way[k], &g.k.at[0], m);
      fe_multiply(&v.way[k], &v.way[k], &p[k].at[0], m);
      fe_add(&v.way[k], &v.way[k], &b, m);
    }
    fe_power(&w, &v, &work->curve->root_exponent, ways, &g);
    for (size_t k = 0, i = first; k < ways; k++, i += BATCH) {
      fe_multiply(&p[k].at[1], &w.way[k], &v.way[k], m);
      fe_multiply(&p[k].at[2], &w.way[k], &p[k].at[1], m);
      point_store(work->out + i, work->count - i, &p[k], &g);
    }
  }
  return ENGINE_BIT;
}
