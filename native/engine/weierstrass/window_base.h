/* The method `fixed_base` of an engine that scans as it adds. windows.h says why it meets no exception. */
#pragma once

#include "base/once.h"
#include "engine/weierstrass/windows.h"

uint32_t JOIN(ENGINE, fixed_base)(const job *work) {
  static ALIGNED(64) window_entry tables[CURVE_SLOTS][WINDOW_POINTS(LONGEST_ORDER_BITS, SCAN_WIDTH)];
  static once built[CURVE_SLOTS];
  window_entry *table = tables[work->slot];
  group g;
  group_open(&g, work->curve);
  if (once_begin(&built[work->slot])) {
    point p;
    generator_load(&p, &g);
    windows_build(table, &p, SCAN_WIDTH, work, &g);
    once_end(&built[work->slot]);
  }
  for (size_t i = 0; i < work->count; i++) windows_multiply(work->out + i, table, SCAN_WIDTH, work->scalars + i, &g);
  return ENGINE_BIT;
}
