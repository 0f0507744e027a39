/* The method `fixed_base` by a window table. windows.h says why it meets no exception. */
#pragma once

#include "base/once.h"
#include "engine/weierstrass/windows.h"

typedef struct {
  ALIGNED(64) window_entry table[WINDOW_POINTS(LONGEST_ORDER_BITS, BASE_WIDTH)];
  group g;
} base_windows;

/* Gives the job's named curve, with its generator's table of BASE_WIDTH bits. The first call builds them. */
static inline const base_windows *base_windows_of(const job *work) {
  static base_windows slots[CURVE_SLOTS];
  static once built[CURVE_SLOTS];
  base_windows *base = &slots[work->slot];
  if (once_begin(&built[work->slot])) {
    point p;
    group_init(&base->g, work->curve);
    generator_load(&p, &base->g);
    windows_build(base->table, &p, BASE_WIDTH, work, &base->g);
    once_end(&built[work->slot]);
  }
  return base;
}

uint32_t JOIN(ENGINE, fixed_base)(const job *work) {
  const base_windows *base = base_windows_of(work);
  for (size_t i = 0; i < work->count; i++) {
    windows_multiply(work->out + i, base->table, BASE_WIDTH, work->scalars + i, &base->g);
  }
  return ENGINE_BIT;
}
