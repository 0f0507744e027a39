/* Numbers to and from limbs, lane by lane, in whatever layout the generator chose. The values do not change here. */
#pragma once

#include "field/number.h"

static const unsigned fe_offsets[FE_LIMBS] = FE_OFFSETS;

/* `value` has at most FIELD_BITS bits; it need not be below p. */
static NEVER_INLINE void fe_set_lane(fe *out, unsigned lane, const number *value) {
  UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) {
    const unsigned end = i + 1 < FE_LIMBS ? fe_offsets[i + 1] : FIELD_BITS;
    LANE(out->limb[i], lane) = number_bits(value, fe_offsets[i], end - fe_offsets[i]);
  }
}

static inline void fe_set_lanes(fe *out, const number *value) {
  NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) fe_set_lane(out, lane, value);
}

/* For limbs that do not overlap and are worth less than twice the modulus: each lane's value below it. */
static inline void fe_get_lanes(number out[WORD_LANES], const fe *normal, const number *modulus) {
  NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) {
    number value = NUMBER_ZERO;
    UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) {
      number_put_bits(&value, fe_offsets[i], (uint64_t)LANE(normal->limb[i], lane));
    }
    /* With no spare bit in a number, the top limb may hold one more than fits. */
    const unsigned room = NUMBER_BITS - fe_offsets[FE_LIMBS - 1];
    const uint64_t top = (uint64_t)LANE(normal->limb[FE_LIMBS - 1], lane);
    number_reduce_with_carry(&value, FIELD_BITS == NUMBER_BITS && room < 64 ? top >> room % 64 & 1 : 0, modulus);
    out[lane] = value;
  }
}
