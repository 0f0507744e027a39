/* Sums of multiples of public points, for public scalars below r. Where the law is not complete, points have order r.
 */
#pragma once

#include "group/edwards/base_point.h"

/* From this many terms on, buckets beat interleaving. */
#define LEAST_TERMS_FOR_BUCKETS 24

/* An endomorphism makes several short terms of each one. */
#define SHORT_SUM_TERMS (HAS_ENDOMORPHISMS ? WNAF_TERMS / WNAF_PARTS : WNAF_TERMS)

static NEVER_INLINE void short_sum_vartime(call *call, extended *out, const extended *points, const number *scalars,
                                           size_t count, unsigned base, const number *base_scalar) {
  number base_parts[WNAF_PARTS];
  job work = {.out = out, .points = points, .scalars = scalars, .count = count, .base = base_index(base)};
#if HAS_ENDOMORPHISMS
  /* Faz-Hernandez et al., section 6: one term and the base point are an 8-way interleaving. */
  extended images[WNAF_TERMS];
  number parts[WNAF_TERMS];
  for (size_t i = 0; i < count; i++) {
    term_split_vartime(&images[WNAF_PARTS * i], &parts[WNAF_PARTS * i], &points[i], &scalars[i]);
  }
  work.points = images, work.scalars = parts, work.count = WNAF_PARTS * count;
  if (base_scalar) work.base_signs = scalar_split_vartime(base_parts, base_scalar);
#else
  if (base_scalar) {
    base_parts[0] = *base_scalar;
    number_truncate(&base_parts[0], WNAF_SPLIT);
    base_parts[1] = number_shifted_right(base_scalar, WNAF_SPLIT);
  }
#endif
  if (base_scalar) work.base_table = wnaf_points(call, work.base), work.base_parts = base_parts;
  run_all(call, wnaf_vartime_engines, work);
}

/* The points are affine. */
static NEVER_INLINE void sum_vartime(call *call, extended *out, const extended *points, const number *scalars,
                                     size_t count) {
  *out = IDENTITY;
  if (count < LEAST_TERMS_FOR_BUCKETS) {
    for (size_t i = 0; i < count; i += SHORT_SUM_TERMS) {
      extended part;
      short_sum_vartime(call, &part, points + i, scalars + i, smaller(SHORT_SUM_TERMS, count - i), EDWARDS_BASE, NULL);
      point_accumulate(out, 0, &part);
    }
    return;
  }
  /* A window costs an addition for each term and for each of 2^(bits - 1) sizes. */
  const unsigned bits = count < 64 ? 5 : count < 192 ? 6 : 7;
  extended *windows = TAKE(&call->memory, extended, BUCKET_WINDOWS(bits));
  run_all(call, buckets_vartime_engines,
          (job){.out = windows, .points = points, .scalars = scalars, .count = count, .bits = bits});
  for (unsigned w = BUCKET_WINDOWS(bits); w-- > 0;) point_accumulate(out, bits, &windows[w]);
}

/*
 * Whether an affine point of the curve has order r or 1. The unified law fails only where a sum or difference has
 * small order. For a point of larger order, that can be so only in the last addition of [r]P, and a failure there
 * leaves Z = 0. The endomorphisms are no use here: their eigenvalues hold only in the subgroup.
 */
static inline int is_in_subgroup_vartime(call *call, const extended *affine) {
  if (has_small_order_vartime(affine)) return number_equal_mask(&affine->y, &NUMBER_ONE) != 0;
  extended multiple;
  run_all(call, wnaf_vartime_engines, (job){.out = &multiple, .points = affine, .scalars = &GROUP_ORDER, .count = 1});
  return is_identity_vartime(&multiple);
}
