/* The base points' tables, as numbers. Each is built on first use, and each engine converts it to its own limbs. */
#pragma once

#include "base/once.h"
#include "group/edwards/points.h"
#if HAS_ENDOMORPHISMS
#include "group/edwards/endomorphisms.h"
#endif

/* The Edwards generator, and then the point that stands for the Montgomery one, if that is another. */
static const extended BASE_POINTS[BASE_COUNT] = EDWARDS_BASES;
enum { EDWARDS_BASE = 0, MONTGOMERY_BASE = BASE_COUNT - 1 };

static NEVER_INLINE const extended *comb_points(call *call, unsigned base) {
  static extended tables[BASE_COUNT][COMB_V * COMB_ENTRIES];
  static once built[BASE_COUNT];
  extended *table = tables[base];
  if (!once_begin(&built[base])) return table;
  extended power = BASE_POINTS[base];
  for (unsigned row = 0; row < COMB_W; row++) {
    for (extended *entries = table; entries < table + COUNT_OF(tables[0]); entries += COMB_ENTRIES) {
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
  make_affine_public(call, table, COUNT_OF(tables[0]));
  once_end(&built[base]);
  return table;
}

static NEVER_INLINE const extended *wnaf_points(call *call, unsigned base) {
  static extended tables[BASE_COUNT][WNAF_PARTS * WNAF_BASE_ENTRIES];
  static once built[BASE_COUNT];
  extended *table = tables[base], parts[WNAF_PARTS];
  if (!once_begin(&built[base])) return table;
  parts[0] = parts[1] = BASE_POINTS[base];
#if HAS_ENDOMORPHISMS
  point_images(parts, 1);
#else
  point_accumulate(&parts[1], WNAF_SPLIT, NULL);
#endif
  for (unsigned part = 0; part < WNAF_PARTS; part++) {
    extended *entries = table + part * WNAF_BASE_ENTRIES;
    entries[0] = parts[part];
    point_accumulate(&parts[part], 1, NULL);
    for (unsigned i = 1; i < WNAF_BASE_ENTRIES; i++) {
      entries[i] = entries[i - 1];
      point_accumulate(&entries[i], 0, &parts[part]);
    }
  }
  make_affine_public(call, table, COUNT_OF(tables[0]));
  once_end(&built[base]);
  return table;
}

/* An engine with a window table takes every item that reaches it, and needs only the base point. */
static inline const extended *fixed_base_points(call *call, const job *work) {
#if WINDOW_BASE_ENGINES
  const engine_option *first = choose(call, fixed_base_engines, work->count);
  while (!engine_is_admitted(call, first, work)) first = choose(call, first + 1, work->count);
  if (WINDOW_BASE_ENGINES >> first->engine & 1) return &BASE_POINTS[work->base];
#endif
  return comb_points(call, work->base);
}

/* Every addition is unified and stays in the subgroup: Bos et al., proposition 4. */
static NEVER_INLINE extended *comb_multiply_each(call *call, unsigned base, const number *scalars, size_t count) {
  base = base_index(base);
  job work = {.scalars = scalars, .count = count, .base = base, .memory = WINDOW_BASE_ENGINES ? &call->memory : NULL};
  work.base_table = fixed_base_points(call, &work);
  return run_each(call, fixed_base_engines, work);
}
