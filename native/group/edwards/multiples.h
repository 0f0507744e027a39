/* Variable-base multiplication on the Edwards curve, in constant time, by the method that suits its addition law. */
#pragma once

#include "group/edwards/base_point.h"

/*
 * [k]P for each k below r. Where the law is not complete, P has order r. Its dedicated additions turn the identity
 * into (0 : 0 : 0 : 0), which a caller that admits the identity must mend.
 */
static inline extended *multiply_each(call *call, const extended *points, const number *scalars, size_t count) {
#if HAS_ENDOMORPHISMS
  return glv_multiply_each(call, points, scalars, count);
#else
  return run_each(call, multiply_engines, (job){.points = points, .scalars = scalars, .count = count});
#endif
}
