/* Finds x from y on -x^2 + y^2 = 1 + d x^2 y^2, for p = 5 mod 8. Every engine takes one item in each lane here. */
#pragma once

#include "field/power.h"
#include "group/job.h"

typedef struct {
  fe y, u, v;
} root_problem; /* x^2 = u/v */

static inline void root_begin(root_problem *problem, fe *base, const extended *points, size_t count, const fe *one,
                              const fe *d) {
  NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) {
    fe_set_lane(&problem->y, lane, &points[smaller(lane, count - 1)].y);
  }
  fe_enter(&problem->y);
  fe_square(&problem->u, &problem->y);
  fe_multiply(&problem->v, &problem->u, d);
  fe_add(&problem->v, &problem->v, one);
  fe_subtract(&problem->u, &problem->u, one);
  fe_multiply(base, &problem->u, &problem->v);
}

/* x = u (uv)^((p - 5)/8) has v x^2 = +-u if there is a root, and with the minus sign the root is x sqrt(-1). */
static inline void root_end(extended *out, size_t count, const root_problem *problem, fe *x,
                            const fe *root_of_minus_one) {
  fe t;
  number u[WORD_LANES], found[WORD_LANES], y[WORD_LANES];
  fe_multiply(x, x, &problem->u);
  fe_square(&t, x);
  fe_multiply(&t, &t, &problem->v);
  fe_get(found, &t);
  fe_get(u, &problem->u);
  fe_get(y, &problem->y);
  count = smaller(count, WORD_LANES);

  word direct = {0};
  NOT_UNROLLED for (size_t lane = 0; lane < count; lane++) {
    const uint64_t same = number_equal_mask(&found[lane], &u[lane]);
    number_subtract(&u[lane], &FIELD_MODULUS, &u[lane]);
    out[lane].z = (number){{(same | number_equal_mask(&found[lane], &u[lane])) & 1}};
    out[lane].y = y[lane];
    LANE(direct, lane) = same;
  }
  fe_multiply(&t, x, root_of_minus_one);
  fe_select(x, x, &t, direct);
  fe_multiply(&t, x, &problem->y);
  fe_get(u, x);
  fe_get(found, &t);
  NOT_UNROLLED for (size_t lane = 0; lane < count; lane++) out[lane].x = u[lane], out[lane].t = found[lane];
}

uint32_t JOIN(ENGINE, decompress)(const job *work) {
  static const number exponent = ROOT_EXPONENT, constants[] = {{{1}}, EDWARDS_D, ROOT_OF_MINUS_ONE};
  fe elements[COUNT_OF(constants)];
  NOT_UNROLLED for (unsigned i = 0; i < COUNT_OF(constants); i++) fe_set(&elements[i], &constants[i]);

  for (size_t first = 0; first < work->count; first += POWER_WAYS * WORD_LANES) {
    const size_t ways = smaller(POWER_WAYS, (work->count - first + WORD_LANES - 1) / WORD_LANES);
    root_problem problems[POWER_WAYS];
    fe bases[POWER_WAYS], powers[POWER_WAYS];
    NOT_UNROLLED for (size_t way = 0, i = first; way < ways; way++, i += WORD_LANES) {
      root_begin(&problems[way], &bases[way], work->points + i, work->count - i, &elements[0], &elements[1]);
    }
    fe_power(powers, bases, &exponent, ways);
    NOT_UNROLLED for (size_t way = 0, i = first; way < ways; way++, i += WORD_LANES) {
      root_end(work->out + i, work->count - i, &problems[way], &powers[way], &elements[2]);
    }
  }
  return ENGINE_BIT;
}
