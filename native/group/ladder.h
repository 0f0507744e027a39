/* The Montgomery ladder, over a fixed number of bits. */
#pragma once

#include "group/lanes.h"

static inline void ladder(extended *out, const extended *points, const number *scalars, size_t count, unsigned bits,
                          unsigned zeros) {
  extended start[BATCH];
  NOT_UNROLLED for (size_t item = 0; item < smaller(count, BATCH); item++) {
    start[item] = (extended){.at = {NUMBER_ONE, NUMBER_ZERO, points[item].x, NUMBER_ONE}};
  }
  point p;
  ladder_state state;
  point_load(&p, start, smaller(count, BATCH));
  ladder_enter(&state, &p);

  fe given;
#if ENGINE_QUAD
  given_load(&given, &(extended){.at = {{{LADDER_A24}}, {{LADDER_A24 + 1}}, NUMBER_ZERO, points->x}});
#else
  fe_to_factor(&given, &p.at[2]);
#endif

  lane_scalars k;
  lane_scalars_load(&k, scalars, count);
  digit exchanged = {0};
  NOT_UNROLLED for (unsigned position = bits; position-- > zeros;) {
    const digit bit = scalar_bit(&k, position);
    ladder_step(&state, &given, digit_mask(bit ^ exchanged));
    exchanged = bit;
  }
  ladder_leave(&p, &state, digit_mask(exchanged));
#if !ENGINE_QUAD
  NOT_UNROLLED while (zeros-- > 0) ladder_double(&p);
#endif
  point_store(out, count, &p, 2);
}

uint32_t JOIN(ENGINE, ladder)(const job *work) {
  /* Low bits that are known to be zero need only the doubling, which in four lanes is no cheaper than a step. */
  const unsigned zeros = ENGINE_QUAD ? 0 : work->low_zeros;
  for (size_t i = 0; i < work->count; i += BATCH) {
    ladder(work->out + i, work->points + i, work->scalars + i, work->count - i, work->bits, zeros);
  }
  return ENGINE_BIT;
}
