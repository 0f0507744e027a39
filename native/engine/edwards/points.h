/* Small steps that the Edwards methods share. */
#pragma once

#include "engine/edwards/lanes.h"

static const extended IDENTITY = {.y = {{1}}, .z = {{1}}};

/* The constant of point_to_cached and point_to_niels. */
static NEVER_INLINE void conversion_load(fe *constant) {
  static const extended values = {.at = {{{1}}, {{1}}, {{EDWARDS_A < 0 ? 2 : 1}}, EDWARDS_ADDEND_D}};
  formula_constant_load(constant, &values);
}

/* For a = -1, the formula takes a point whose Z is 1/2. */
static NEVER_INLINE void niels_load(niels *out, const extended *from, size_t count, const fe *constant) {
  extended halves[BATCH];
  count = smaller(count, BATCH);
  copy_bytes(halves, from, count * sizeof(extended));
  NOT_UNROLLED for (size_t i = 0; EDWARDS_A < 0 && i < 4 * count; i++) coordinate_halve(&halves[i / 4].at[i % 4]);
  point p;
  point_load(&p, halves, count);
  point_to_niels(out, &p, constant);
}

static NEVER_INLINE void point_add(point *sum, const point *p, const fe *constant) {
  cached addend;
  point_to_cached(&addend, p, constant);
  point_add_cached(sum, &addend);
}

/* Only the last doubling needs to compute T. */
static inline void point_double_times(point *p, unsigned times) {
  NOT_UNROLLED for (; times > 1; times--) point_double_xyz(p);
  if (times == 1) point_double(p);
}
