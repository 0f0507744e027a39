/* The method `fixed_base` by a window table. The form's windows.h says why it meets no exception. */
#pragma once

#if FORM_IS_EDWARDS
#include "engine/edwards/windows.h"
#else
#include "engine/weierstrass/windows.h"
#endif

/* Gives the table, of BASE_WIDTH bits, of the job's base point. The first call builds it. */
static inline const window_entry *base_windows_of(const job *work) {
  static ALIGNED(64) window_entry tables[BASE_SLOTS][WINDOW_POINTS(MOST_ORDER_BITS, BASE_WIDTH)];
  static once built[BASE_SLOTS];
  return windows_once(tables[base_slot_of(work)], &built[base_slot_of(work)], BASE_WIDTH, work);
}

uint32_t JOIN(ENGINE, fixed_base)(const job *work) {
  const window_entry *table = base_windows_of(work);
  for (size_t i = 0; i < work->count; i++) windows_multiply(work->out + i, table, BASE_WIDTH, work->scalars + i, work);
  return ENGINE_BIT;
}
