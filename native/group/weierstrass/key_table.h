/* Keys' tables on a Weierstrass curve. */
#pragma once

#include "group/weierstrass/multiples.h"

#define ENGINES_OF(call, method) ((call)->family->method)
/* A custom curve has nowhere to keep its generator's windows. */
#define HAS_WINDOWS(call) ((call)->curve->named)

static NEVER_INLINE job table_job(call *call, key_table *table) {
  job work = job_of(call, NULL, NULL, 1);
  work.table = table;
  return work;
}

#include "group/key_tables.h"

static inline void comb_fill(call *call, const job *work) { run_on_table(call, call->family->key_table, work); }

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
