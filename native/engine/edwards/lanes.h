/* Edwards points and constants, to and from an engine, however they lie in lanes. */
#pragma once

#include "engine/edwards/job.h"
#include "engine/shared/digits.h"
#include "field/element.h"

static NEVER_INLINE void point_load(point *p, const extended *from, size_t count) {
  NOT_UNROLLED for (unsigned k = 0; k < 4; k++) {
    NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
      fe_set_lane(&p->at[ENGINE_QUAD ? k / WORD_LANES : k], ENGINE_QUAD ? k % WORD_LANES : item,
                  &from[item_in_lane(item, count)].at[k]);
    }
  }
  for (unsigned k = 0; k < COUNT_OF(p->at); k++) fe_enter(&p->at[k]);
}

/* Stores the first `coordinates` of each item, at least. */
static NEVER_INLINE void point_store(extended *to, size_t count, const point *p, unsigned coordinates) {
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
static inline void formula_constant_load(fe *constant, const extended *values) {
  for (unsigned lane = 0; lane < WORD_LANES; lane++) fe_set_lane(constant, lane, &values->at[ENGINE_QUAD ? lane : 3]);
  fe_enter(constant);
  fe_to_factor(constant, constant);
}
