/* Field elements to and from numbers, lane by lane, in whatever limbs the generator chose. */
#pragma once

#include "field/constants.h"

static const unsigned fe_offsets[FE_LIMBS] = FE_OFFSETS;

/* `value` has at most FIELD_BITS bits; it need not be below p. */
static NEVER_INLINE MAYBE_UNUSED void fe_set_lane(fe *out, unsigned lane, const number *value) {
  UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) {
    const unsigned end = i + 1 < FE_LIMBS ? fe_offsets[i + 1] : FIELD_BITS;
    LANE(out->limb[i], lane) = number_bits(value, fe_offsets[i], end - fe_offsets[i]);
  }
}

/* The same value in every lane. */
static inline void fe_set(fe *out, const number *value) {
  NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) fe_set_lane(out, lane, value);
}

/* The value below p of each lane. */
static NEVER_INLINE MAYBE_UNUSED void fe_get(number out[WORD_LANES], const fe *a) {
  fe normal;
  fe_normalize(&normal, a);
  NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) {
    number value = NUMBER_ZERO;
    UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) {
      number_put_bits(&value, fe_offsets[i], (uint64_t)LANE(normal.limb[i], lane));
    }
    number_reduce_once(&value, &FIELD_MODULUS);
    out[lane] = value;
  }
}
