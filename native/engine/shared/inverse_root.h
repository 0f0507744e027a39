/* The power behind a square root of a fraction. Every engine takes one item in each lane here. */
#pragma once

#if FORM_IS_EDWARDS
#include "engine/edwards/job.h"
#include "field/inverse_root.h"
#define AND_FIELD
#else
#include "engine/weierstrass/powers.h"
/* A Weierstrass curve is data, and has this method only if p = 3 mod 4. */
#define AND_FIELD , &f
#define fe_inverse_root(out, bases, ways) fe_power(out, bases, &work->curve->root_exponent, ways, f.data)
#endif

uint32_t JOIN(ENGINE, inverse_root)(const job *work) {
#if !FORM_IS_EDWARDS
  field f;
  field_init(&f, &work->curve->p);
#endif
  for (size_t first = 0; first < work->count; first += POWER_WAYS * WORD_LANES) {
    const size_t count = smaller(POWER_WAYS * WORD_LANES, work->count - first);
    const size_t ways = (count + WORD_LANES - 1) / WORD_LANES;
    fe bases[POWER_WAYS] = {0}, roots[POWER_WAYS];
    number values[POWER_WAYS * WORD_LANES];
    NOT_UNROLLED for (size_t i = 0; i < ways * WORD_LANES; i++) {
      fe_set_lane(&bases[i / WORD_LANES], i % WORD_LANES, &work->points[first + smaller(i, count - 1)].x);
    }
    NOT_UNROLLED for (size_t way = 0; way < ways; way++) fe_enter(&bases[way] AND_FIELD);
    fe_inverse_root(roots, bases, ways);
    NOT_UNROLLED for (size_t way = 0; way < ways; way++) fe_get(values + way * WORD_LANES, &roots[way] AND_FIELD);
    NOT_UNROLLED for (size_t i = 0; i < count; i++) work->out[first + i].x = values[i];
  }
  return ENGINE_BIT;
}
