/* Variable-base multiplication on the Edwards curve, in constant time, by the method that suits its addition law. */
#pragma once

#include "group/edwards/base_point.h"

/*
 * [k]P for each k below r. Where the law is not complete, P has order r. Its dedicated additions turn the identity
 * into (0 : 0 : 0 : 0), which a caller that admits the identity must mend.
 */
static inline extended *multiply_each(call *call, const extended *points, const number *scalars, size_t count) {
#if HAS_ENDOMORPHISMS
  const engine_option *options = multiply_engines;
#ifdef COMPARES_PARTITIONED_GLV
  if (call->method == COMPARES_PARTITIONED_GLV) options = partitioned_glv_engines;
#endif
#ifdef COMPARES_PARTS_IN_LANES
  if (call->method == COMPARES_PARTS_IN_LANES) {
    if (engine_is_allowed(call, parts_in_lanes_engines)) options = parts_in_lanes_engines;
    else call->outcome = OUTCOME_MALFORMED;
  }
#endif
  return glv_multiply_each(call, options, points, scalars, count);
#else
  return run_each(call, multiply_engines, (job){.points = points, .scalars = scalars, .count = count});
#endif
}
