/* An engine's field elements, to and from numbers. */
#pragma once

#include "field/montgomery.h"

static inline void fe_enter(fe *a MAYBE_UNUSED, const field *f MAYBE_UNUSED) {
#if FE_MONTGOMERY_BITS
  fe_multiply(a, a, &f->r_squared, f->data);
#endif
}

static NEVER_INLINE void fe_set(fe *out, const number *value, const field *f) {
  fe_set_lanes(out, value);
  fe_enter(out, f);
}

static NEVER_INLINE void fe_get(number out[WORD_LANES], const fe *a, const field *f) {
  fe normal;
#if FE_MONTGOMERY_BITS
  const fe one = {{SPLAT(1)}};
  fe_multiply(&normal, a, &one, f->data); /* At most p, as |a| is below R, and in limbs that do not overlap. */
#else
  fe_normalize(&normal, a, f->data);
#endif
  fe_get_lanes(out, &normal, &f->modulus->value);
}
