/* Elements of a family's one field, to and from numbers. */
#pragma once

#include "field/coordinate.h"
#include "field/limbs.h"

/* Brings lanes that fe_set_lane has filled into the field's representation. */
static inline void fe_enter(fe *a MAYBE_UNUSED) {
#if FE_MONTGOMERY_BITS
  static const number r_squared = FE_R_SQUARED;
  fe factor;
  fe_set_lanes(&factor, &r_squared);
  fe_multiply(a, a, &factor);
#endif
}

/* The same value in every lane. */
static inline void fe_set(fe *out, const number *value) {
  fe_set_lanes(out, value);
  fe_enter(out);
}

/* The value below p of each lane. */
static NEVER_INLINE void fe_get(number out[WORD_LANES], const fe *a) {
  fe normal;
#if FE_MONTGOMERY_BITS
  const fe one = {{SPLAT(1)}};
  fe_multiply(&normal, a, &one); /* At most p, as |a| is below R, and in limbs that do not overlap. */
#else
  fe_normalize(&normal, a);
#endif
#if FIELD_DEGREE == 2
  fe_get_lanes(out, &normal, &NUMBER_ZERO); /* Taking away zero leaves each part to be reduced alone. */
  NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) coordinate_reduce_once(&out[lane]);
#else
  fe_get_lanes(out, &normal, &FIELD_MODULUS);
#endif
}
