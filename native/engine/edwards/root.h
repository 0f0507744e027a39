/* Finds x from y on a x^2 + y^2 = 1 + d x^2 y^2. Every engine takes one item in each lane here. */
#pragma once

#include "engine/edwards/job.h"
#include "field/inverse_root.h"

typedef struct {
  fe y, u, v;
} root_problem; /* x^2 = u/v, for u = y^2 - 1 and v = d y^2 - a */

static inline void root_begin(root_problem *problem, fe *base, const extended *points, size_t count, const fe *one,
                              const fe curve[2]) {
  NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) {
    fe_set_lane(&problem->y, lane, &points[smaller(lane, count - 1)].y);
  }
  fe_enter(&problem->y);
  fe_square(&problem->u, &problem->y);
  fe_multiply(&problem->v, &problem->u, &curve[0]);
  fe_add(&problem->v, &problem->v, &curve[1]);
  fe_subtract(&problem->u, &problem->u, one);
  fe_multiply(base, &problem->u, &problem->v);
}

/*
 * x = u/sqrt(uv) has v x^2 = u if there is a root; if v = 0 there is none, and that fails. For p = 5 mod 8 the sign
 * may be minus instead, and the root is then x sqrt(-1).
 */
static inline void root_end(extended *out, size_t count, const root_problem *problem, fe *x) {
  fe t;
  number u[WORD_LANES], found[WORD_LANES], y[WORD_LANES];
  fe_multiply(x, x, &problem->u);
  fe_square(&t, x);
  fe_multiply(&t, &t, &problem->v);
  fe_get(found, &t);
  fe_get(u, &problem->u);
  fe_get(y, &problem->y);
  count = smaller(count, WORD_LANES);

  MAYBE_UNUSED word direct = {0};
  NOT_UNROLLED for (size_t lane = 0; lane < count; lane++) {
    uint64_t exists = number_equal_mask(&found[lane], &u[lane]);
    LANE(direct, lane) = exists;
    if (ROOT_MAY_BE_OFF_BY_I) {
      number_subtract(&u[lane], &FIELD_MODULUS, &u[lane]);
      exists |= number_equal_mask(&found[lane], &u[lane]);
    }
    out[lane].z = (number){{exists & 1}};
    out[lane].y = y[lane];
  }
#if ROOT_MAY_BE_OFF_BY_I
  static const number i = ROOT_OF_MINUS_ONE;
  fe_set(&t, &i);
  fe_multiply(&t, x, &t);
  fe_select(x, x, &t, direct);
#endif
  fe_multiply(&t, x, &problem->y);
  fe_get(u, x);
  fe_get(found, &t);
  NOT_UNROLLED for (size_t lane = 0; lane < count; lane++) out[lane].x = u[lane], out[lane].t = found[lane];
}

uint32_t JOIN(ENGINE, root)(const job *work) {
  fe one, curve[2];
  fe_set(&one, &NUMBER_ONE);
  NOT_UNROLLED for (unsigned i = 0; i < 2; i++) fe_set(&curve[i], &work->curve[i]);

  for (size_t first = 0; first < work->count; first += POWER_WAYS * WORD_LANES) {
    const size_t ways = smaller(POWER_WAYS, (work->count - first + WORD_LANES - 1) / WORD_LANES);
    root_problem problems[POWER_WAYS];
    fe bases[POWER_WAYS], roots[POWER_WAYS];
    NOT_UNROLLED for (size_t way = 0, i = first; way < ways; way++, i += WORD_LANES) {
      root_begin(&problems[way], &bases[way], work->points + i, work->count - i, &one, curve);
    }
    fe_inverse_root(roots, bases, ways);
    NOT_UNROLLED for (size_t way = 0, i = first; way < ways; way++, i += WORD_LANES) {
      root_end(work->out + i, work->count - i, &problems[way], &roots[way]);
    }
  }
  return ENGINE_BIT;
}
