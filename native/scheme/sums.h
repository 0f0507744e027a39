/* Sums of multiples of public points, for public scalars below r. */
#pragma once

#include "scheme/base_point.h"

/* From this many terms on, buckets beat interleaving. */
#define LEAST_TERMS_FOR_BUCKETS 24

/* At most WNAF_TERMS terms, and [base_scalar]B unless that is null. */
static NEVER_INLINE void short_sum_vartime(call *call, extended *out, const extended *points, const number *scalars,
                                           size_t count, const number *base_scalar) {
  const extended *table = base_scalar ? wnaf_points(call) : NULL;
  run_all(call, wnaf_vartime_choices,
          (job){.out = out,
                .points = points,
                .scalars = scalars,
                .count = count,
                .base_table = table,
                .base_scalar = base_scalar});
}

static NEVER_INLINE void sum_vartime(call *call, extended *out, const extended *points, const number *scalars,
                                     size_t count) {
  *out = IDENTITY;
  if (count < LEAST_TERMS_FOR_BUCKETS) {
    for (size_t i = 0; i < count; i += WNAF_TERMS) {
      extended part;
      short_sum_vartime(call, &part, points + i, scalars + i, smaller(WNAF_TERMS, count - i), NULL);
      point_accumulate(out, 0, &part);
    }
    return;
  }
  /* A window costs an addition for each term and for each of 2^(bits - 1) sizes. */
  const unsigned bits = count < 64 ? 5 : count < 192 ? 6 : 7;
  extended *windows = TAKE(&call->memory, extended, BUCKET_WINDOWS(bits));
  run_all(call, buckets_vartime_choices,
          (job){.out = windows, .points = points, .scalars = scalars, .count = count, .bits = bits});
  for (unsigned w = BUCKET_WINDOWS(bits); w-- > 0;) point_accumulate(out, bits, &windows[w]);
}
