/* What group/known_answers.h needs of an Edwards family. A trial's slot is one of its base points. */
#pragma once

#include "group/group.h"

_Static_assert(TRIAL_TERMS >= LEAST_TERMS_FOR_BUCKETS, "the long sum takes the buckets");

typedef int trial_curve; /* The curve is compiled in. */

static inline const known_answers *trial_init(call *call, trial_curve *curve MAYBE_UNUSED, extended *base,
                                              const engine_trial *trial) {
  call->slot = base_index(trial->slot);
  *base = BASE_POINTS[call->slot];
  return &KNOWN_ANSWERS[call->slot];
}

static inline void trial_double_add(call *call MAYBE_UNUSED, extended *p, unsigned doublings, const extended *addend) {
  point_accumulate(p, doublings, addend);
}

static inline void trial_make_affine(call *call, extended *points, size_t count) {
  make_affine_public(call, points, count);
}

static inline extended *trial_decompress(call *call, extended *points, size_t count) {
  NOT_UNROLLED for (extended *p = points; p < points + count; p++) {
    *p = (extended){.x = {{coordinate_sign(&p->x)}}, .y = p->y};
  }
  return decompress_each_vartime(call, EDWARDS_CURVE, points, count, 0);
}

static inline extended *trial_base_multiply(call *call, const number *scalars, size_t count) {
  return comb_multiply_each(call, call->slot, scalars, count);
}

static inline void trial_short_sum(call *call, extended *out, extended points[3], const number scalars[3]) {
  short_sum_vartime(call, out, points, scalars, 2, call->slot, &scalars[2]);
}

static inline void trial_key_sum(call *call, extended *out, key_table *table, const number scalars[2]) {
  table_sum_vartime(call, out, table, call->slot, &scalars[1], &scalars[0], 0);
}

static inline void trial_long_sum(call *call, extended *out, const extended *points, const number *scalars,
                                  size_t count) {
  sum_vartime(call, out, points, scalars, count);
}

static inline extended *trial_on_x(call *call, const engine_trial *trial, const extended *points, const number *scalars,
                                   size_t count) {
  const job work = {
      .points = points, .scalars = scalars, .count = count, .bits = ORDER_BITS, .doublings = COFACTOR_BITS};
  extended *out = run_each(call, trial->option, work);
  if (trial->answer == ANSWER_LADDER) fraction_each(call, out, count);
  return out;
}
