/* The method `fixed_base` by a window table. windows.h says why it meets no exception. */
#pragma once

#include "base/once.h"
#include "engine/edwards/windows.h"

/* Gives the table, of BASE_WIDTH bits, of one of the family's base points, which is `p`. The first call builds it. */
static inline const window_entry *base_windows_of(unsigned base, const extended *p, scratch *memory) {
  static ALIGNED(64) window_entry tables[BASE_COUNT][WINDOW_POINTS(ORDER_BITS, BASE_WIDTH)];
  static once built[BASE_COUNT];
  if (once_begin(&built[base])) {
    windows_build(tables[base], p, BASE_WIDTH, memory);
    once_end(&built[base]);
  }
  return tables[base];
}

uint32_t JOIN(ENGINE, fixed_base)(const job *work) {
  const window_entry *table = base_windows_of(base_index(work->base), work->base_table, work->memory);
  for (size_t i = 0; i < work->count; i++) windows_multiply(work->out + i, table, BASE_WIDTH, work->scalars + i);
  return ENGINE_BIT;
}
