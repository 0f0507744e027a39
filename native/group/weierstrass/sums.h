/* Sums of any number of public multiples, of points of order r: by Straus's method, and then by Pippenger's. */
#pragma once

#include "group/weierstrass/multiples.h"

/* From this many terms, buckets win on an engine without lanes. One with lanes has its own least count. */
#define LEAST_TERMS_FOR_BUCKETS 48

static inline int buckets_win(call *call, size_t count) {
  return count >= LEAST_TERMS_FOR_BUCKETS || choose(call, call->family->buckets_vartime, count)->lanes > 1;
}

/* Returns 0 if the dedicated formulas do not know the sum. */
static NEVER_INLINE int try_buckets_vartime(call *call, projective *out, const projective *points,
                                            const number *scalars, size_t count) {
  unsigned windows;
  job work = job_of(call, points, scalars, count);
  /* A window costs an addition for each term, and nearly two for each of 2^(bits - 1) sizes. */
  work.bits = count < 32 ? 4 : count < 96 ? 5 : count < 240 ? 6 : 7;
  work.out = TAKE(&call->memory, projective, FIELD_BITS / work.bits + 1);
  work.windows = &windows;
  run_all(call, call->family->buckets_vartime, work);
  *out = work.out[--windows];
  while (windows-- > 0) double_add_each(call, out, work.bits, &work.out[windows], 1);
  return !number_zero_mask(&out->y);
}

static NEVER_INLINE void sum_vartime(call *call, projective *out, const projective *points, const number *scalars,
                                     size_t count) {
  if (buckets_win(call, count) && try_buckets_vartime(call, out, points, scalars, count)) {
    call->engines |= BUCKETS_BIT;
    return;
  }
  for (size_t i = 0; i < count; i += WNAF_TERMS) {
    projective part;
    short_sum_vartime(call, i == 0 ? out : &part, points + i, scalars + i, smaller(WNAF_TERMS, count - i), NULL);
    if (i > 0) add_each(call, out, &part, 1);
  }
}
