/* Inverses of the elements of a family's one field. `invert` decides whether they stay secret. */
#pragma once

#include "base/scratch.h"
#include "field/element.h"
#include "field/inverse_vartime.h"

#define ELEMENT fe
#define element_multiply(out, a, b, context) fe_multiply(out, a, b)
#include "field/batch_inverse.h"

/* Inverts each lane. Over F_p[i] there is only one, and 1/a is the conjugate of a over its norm, which is in F_p. */
static inline void fe_invert(fe *a, inversion *invert) {
  number values[WORD_LANES];
  fe_get(values, a);
#if FIELD_DEGREE == 2
  _Static_assert(WORD_LANES == 1, "only the first lane is conjugated");
  fe conjugate;
  coordinate_conjugate(values);
  fe_set(&conjugate, values);
  fe_multiply(a, a, &conjugate);
  fe_get(values, a);
#endif
  NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) {
    invert(&values[lane], &values[lane], &FIELD_MODULUS, PRIME_BITS);
    fe_set_lane(a, lane, &values[lane]);
  }
  fe_enter(a);
#if FIELD_DEGREE == 2
  fe_multiply(a, a, &conjugate);
#endif
}
