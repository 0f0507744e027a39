/*
 * Keys' tables on an Edwards curve. A comb is the entries of field/comb_digits.h and last the point itself, each as the
 * three numbers of a `niels`. The base engine builds it, and any engine can read it.
 */
#pragma once

#include "engine/edwards/table_points.h"
#include "group/edwards/base_point.h"

#define ENGINES_OF(call, method) method##_engines
#define HAS_WINDOWS(call) 1

static inline job table_job(call *call, key_table *table) {
  return (job){.count = 1, .table = table, .memory = &call->memory};
}

#include "group/key_tables.h"

static inline void point_opposite(point *out, const point *p) {
  extended numbers;
  point_store(&numbers, 1, p, 4);
  point_negate_if(&numbers, ~(uint64_t)0);
  point_load(out, &numbers, 1);
}

typedef point comb_point;
typedef fe comb_context;
#define comb_tooth(plus, minus, constant) point_opposite(minus, plus)
#define comb_add(sum, addend, constant) point_add(sum, addend, constant)
#define comb_double(power, times, constant) point_double_times(power, times)
#include "engine/shared/key_comb_sums.h"

static NEVER_INLINE void comb_build(call *call, number *out, const extended *p) {
  enum { COUNT = KEY_TABLE_POINTS + 1 };
  const size_t mark = call->memory.used;
  point *sums = TAKE(&call->memory, point, COUNT), power;
  fe constant, one;
  conversion_load(&constant);
  point_load(&power, p, 1);
  sums[KEY_TABLE_POINTS] = power;
  key_comb_sums(sums, &power, comb_shape_of(ORDER_BITS, KEY_COMB_TEETH), &constant);
  points_scale_vartime(sums, COUNT, &call->memory);
  fe_set(&one, &NUMBER_ONE);
  for (size_t i = 0; i < COUNT; i++) {
    niels entry;
    point_to_niels(&entry, &sums[i], &constant);
    for (unsigned k = 0; k < 3; k++) {
      fe_multiply(&entry.at[k], &entry.at[k], &one); /* from a factor to a reduced element */
      fe_get(&out[3 * i + k], &entry.at[k]);
    }
  }
  call->memory.used = mark;
}

static inline void comb_fill(call *call, const job *work) {
  comb_build(call, (number *)work->table->entries, work->points);
}

static NEVER_INLINE void table_sum_vartime(call *call, extended *out, key_table *table, unsigned base, const number *u,
                                           const number *v, unsigned minus) {
  static number combs[BASE_COUNT][COMB_BYTES / sizeof(number)];
  static once built[BASE_COUNT];
  base = base_index(base);
  if (!is_wide(table) && once_begin(&built[base])) {
    comb_build(call, combs[base], &BASE_POINTS[base]);
    once_end(&built[base]);
  }
  const number scalars[] = {*v, *u};
  job work = table_job(call, table);
  work.out = out;
  work.scalars = scalars;
  work.base = base;
  work.base_signs = minus;
  work.base_table = &BASE_POINTS[base];
  work.base_comb = combs[base];
  run_on_table(call, ENGINES_FOR(call, table, key_comb_vartime, key_windows_vartime), &work);
}

static NEVER_INLINE extended *table_multiply_each(call *call, number *quotients, int clears) {
  extended *out = TAKE(&call->memory, extended, call->count);
  for (size_t i = 0; i < call->count; i++) {
    number_reduce_once(&quotients[i], &GROUP_ORDER);
    table_multiply(call, &out[i], call->tables[i], &quotients[i]);
    if (clears) clear_cofactor(&out[i]);
  }
  return out;
}
