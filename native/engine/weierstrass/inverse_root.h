/* The power behind a square root of a fraction, for p = 3 mod 4. */
#pragma once

#include "engine/weierstrass/powers.h"

uint32_t JOIN(ENGINE, inverse_root)(const job *work) {
  group g;
  group_init(&g, work->curve);
  for (size_t first = 0; first < work->count; first += POWER_WAYS * BATCH) {
    const size_t ways = smaller(POWER_WAYS, work->count - first);
    fe bases[POWER_WAYS] = {0}, roots[POWER_WAYS];
    for (size_t k = 0, i = first; k < ways; k++, i += BATCH)
      coordinates_load(&bases[k], 1, work->points + i, work->count - i, &g);
    fe_power(roots, bases, &work->curve->root_exponent, ways, g.f.data);
    for (size_t k = 0, i = first; k < ways; k++, i += BATCH) {
      number values[BATCH];
      fe_get(values, &roots[k], &g.f);
      for (size_t item = 0; item < smaller(work->count - i, BATCH); item++) work->out[i + item].x = values[item];
    }
  }
  return ENGINE_BIT;
}
