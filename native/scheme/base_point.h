/* The base point's tables, as numbers. Each is built on first use, and each engine converts it to its own limbs. */
#pragma once

#include "base/once.h"
#include "scheme/points.h"

static const extended BASE_POINT = EDWARDS_BASE;

static NEVER_INLINE void table_normalize(call *call, extended *table, size_t count) {
  const size_t mark = call->memory.used;
  normalize_each(call, table, count);
  for (size_t i = 0; i < count; i++) point_complete(&table[i]);
  call->memory.used = mark; /* The table is public: this scratch needs no wiping. */
}

static NEVER_INLINE const extended *comb_points(call *call) {
  static extended table[COMB_V * COMB_ENTRIES];
  static once built;
  if (!once_begin(&built)) return table;
  extended power = BASE_POINT;
  for (unsigned row = 0; row < COMB_W; row++) {
    for (extended *entries = table; entries < table + COUNT_OF(table); entries += COMB_ENTRIES) {
      /* Each row after the first doubles the entries: those so far, with and without this power of B. */
      const unsigned known = (1u << row) / 2;
      if (row == 0) entries[0] = power;
      for (unsigned u = 0; u < known; u++) {
        entries[known + u] = entries[u];
        point_accumulate(&entries[known + u], 0, &power);
      }
      point_accumulate(&power, COMB_E, NULL);
    }
  }
  table_normalize(call, table, COUNT_OF(table));
  once_end(&built);
  return table;
}

static NEVER_INLINE const extended *wnaf_points(call *call) {
  static extended table[2 * WNAF_BASE_ENTRIES];
  static once built;
  if (!once_begin(&built)) return table;
  for (unsigned half = 0; half < 2; half++) {
    extended *entries = table + half * WNAF_BASE_ENTRIES;
    entries[0] = BASE_POINT;
    point_accumulate(&entries[0], half * WNAF_SPLIT, NULL);
    extended twice = entries[0];
    point_accumulate(&twice, 1, NULL);
    for (unsigned i = 1; i < WNAF_BASE_ENTRIES; i++) {
      entries[i] = entries[i - 1];
      point_accumulate(&entries[i], 0, &twice);
    }
  }
  table_normalize(call, table, COUNT_OF(table));
  once_end(&built);
  return table;
}

/* [k]B for each k below r. */
static inline extended *base_multiply_each(call *call, const number *scalars, size_t count) {
  return run_each(call, comb_choices, (job){.scalars = scalars, .count = count, .base_table = comb_points(call)});
}
