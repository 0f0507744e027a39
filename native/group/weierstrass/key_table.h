/* Keys' tables on a Weierstrass curve. multiples.h includes this, after `job_of`. */
#pragma once

#define ENGINES_OF(call, method) ((call)->family->method)
/* A custom curve has nowhere to keep its generator's windows. */
#define HAS_WINDOWS(call) ((call)->curve->named)

static NEVER_INLINE job table_job(call *call, key_table *table) {
  job work = job_of(call, NULL, NULL, 1);
  work.table = table;
  return work;
}

#include "group/key_tables.h"

/* The point has order r. Returns 0 if the table is too short. */
static inline int table_build(call *call, key_table *table, const projective *p) {
  job work = table_job(call, table);
  work.points = p;
  run_on_table(call, ENGINES_FOR(call, table, key_table, key_windows_table), &work);
  return !is_wide(table) || table->width > 0;
}

/* out <- [k]P for k below r, in constant time. */
static inline void table_multiply(call *call, projective *out, key_table *table, const number *k) {
  job work = table_job(call, table);
  work.out = out;
  work.scalars = k;
  run_on_table(call, ENGINES_FOR(call, table, key_comb, key_windows), &work);
}

/* out <- [u]G + [v]P. Returns 0 if the dedicated formulas do not know the sum. */
static inline int try_table_sum_vartime(call *call, projective *out, key_table *table, const number *u,
                                        const number *v) {
  job work = table_job(call, table);
  work.out = out;
  work.scalars = v;
  work.base_scalar = u;
  run_on_table(call, ENGINES_FOR(call, table, key_comb_vartime, key_windows_vartime), &work);
  return !number_zero_mask(&out->z);
}
