/* The method `fixed_base` of an engine that scans as it adds. windows.h says why it meets no exception. */
#pragma once

#include "base/once.h"
#include "engine/edwards/windows.h"

uint32_t JOIN(ENGINE, fixed_base)(const job *work) {
  static ALIGNED(64) window_entry tables[BASE_COUNT][WINDOW_POINTS(ORDER_BITS, SCAN_WIDTH)];
  static once built[BASE_COUNT];
  const unsigned base = base_index(work->base);
  if (once_begin(&built[base])) {
    /* Entry 0 of the comb's layout is the base point itself. */
    windows_build(tables[base], work->base_table, SCAN_WIDTH, work->memory);
    once_end(&built[base]);
  }
  for (size_t i = 0; i < work->count; i++) windows_multiply(work->out + i, tables[base], SCAN_WIDTH, work->scalars + i);
  return ENGINE_BIT;
}
