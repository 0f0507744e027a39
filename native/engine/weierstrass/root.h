/* The power that a square root begins with. For p = 3 mod 4 it is the whole of it. */
#pragma once

#include "engine/weierstrass/powers.h"

uint32_t JOIN(ENGINE, root)(const job *work) {
  group g;
  group_init(&g, work->curve);
  const word *m = g.f.data;
  fe b;
  fe_set(&b, &work->curve->b, &g.f);
  for (size_t first = 0; first < work->count; first += POWER_WAYS * BATCH) {
    const size_t ways = smaller(POWER_WAYS, work->count - first);
    point p[POWER_WAYS];
    fe v[POWER_WAYS] = {0}, w[POWER_WAYS];
    for (size_t k = 0, i = first; k < ways; k++, i += BATCH) {
      w[k] = g.one;
      coordinates_load(p[k].at, 1, work->points + i, work->count - i, &g);
      fe_square(&v[k], &p[k].at[0], m);
      fe_add(&v[k], &v[k], &g.k.at[0], m);
      fe_multiply(&v[k], &v[k], &p[k].at[0], m);
      fe_add(&v[k], &v[k], &b, m);
    }
    if (!number_zero_mask(&work->curve->root_exponent)) fe_power(w, v, &work->curve->root_exponent, ways, m);
    for (size_t k = 0, i = first; k < ways; k++, i += BATCH) {
      fe_multiply(&p[k].at[1], &w[k], &v[k], m);
      fe_multiply(&p[k].at[2], &w[k], &p[k].at[1], m);
      point_store(work->out + i, work->count - i, &p[k], &g);
    }
  }
  return ENGINE_BIT;
}
