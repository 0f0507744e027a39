/* Edwards points and constants, to and from an engine, however they lie in lanes. */
#pragma once

#include "field/element.h"
#include "group/digits.h"
#include "group/job.h"

static NEVER_INLINE MAYBE_UNUSED void point_load(point *p, const extended *from, size_t count) {
  NOT_UNROLLED for (unsigned k = 0; k < 4; k++) {
    NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
      fe_set_lane(&p->at[ENGINE_QUAD ? k / WORD_LANES : k], ENGINE_QUAD ? k % WORD_LANES : item,
                  &from[item_in_lane(item, count)].at[k]);
    }
  }
  for (unsigned k = 0; k < COUNT_OF(p->at); k++) fe_enter(&p->at[k]);
}

/* Stores the first `coordinates` of each item, at least. */
static NEVER_INLINE MAYBE_UNUSED void point_store(extended *to, size_t count, const point *p, unsigned coordinates) {
#if ENGINE_QUAD
  (void)count, (void)coordinates;
  fe_get(to->at, &p->at[0]);
#else
  NOT_UNROLLED for (unsigned k = 0; k < coordinates; k++) {
    number values[BATCH];
    fe_get(values, &p->at[k]);
    for (size_t item = 0; item < smaller(count, BATCH); item++) to[item].at[k] = values[item];
  }
#endif
}

/* A formula's constant operand: one in each lane for a quad engine, and the last of them for the others. */
static inline void given_load(fe *given, const extended *values) {
  for (unsigned lane = 0; lane < WORD_LANES; lane++) fe_set_lane(given, lane, &values->at[ENGINE_QUAD ? lane : 3]);
  fe_enter(given);
  fe_to_factor(given, given);
}

/* For scalars below r, and a point of order r: an even k becomes r - k. Returns 1 for those, whose result is negated.
 */
static inline digit lane_scalars_load_odd(lane_scalars *scalars, const number *from, size_t count) {
  digit even = {0};
  NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
    const number *scalar = &from[item_in_lane(item, count)];
    const uint64_t is_even = ~scalar->word[0] & 1;
    number odd;
    number_subtract(&odd, &GROUP_ORDER, scalar);
    number_select(&odd, mask_from_bit(is_even), &odd, scalar);
    lane_scalar_set(scalars, item, &odd);
    ITEM(even, item) = is_even;
  }
  return even;
}
