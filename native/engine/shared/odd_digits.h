/* A scalar as a fixed number of odd signed digits (Bos et al., algorithm 6). */
#pragma once

#include "engine/shared/digits.h"
#include "field/modulus.h"

/* The paper's w - 1. An Edwards curve's lanes pay more to scan a table, and so keep a smaller one. */
#define DIGIT_BITS (FORM_IS_EDWARDS && BATCH > 1 ? 4 : 5)
#define ODD_MULTIPLES (1 << (DIGIT_BITS - 1))
#define DIGITS_OF(bits) (((unsigned)(bits) + DIGIT_BITS - 1) / DIGIT_BITS)

/* An even k becomes r - k, and every sign is flipped to make up for it. So the number is odd, and from 1 to r. */
typedef struct {
  lane_scalars k;
  digit flipped;
  unsigned digits;
} odd_scalars;

/* For scalars below r, and a point of order r. */
static NEVER_INLINE void odd_scalars_load(odd_scalars *out, const number *scalars, size_t count, const modulus *r) {
  out->digits = DIGITS_OF(r->bits);
  NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
    number odd;
    ITEM(out->flipped, item) = scalar_make_odd(&odd, &scalars[item_in_lane(item, count)], r);
    lane_scalar_set(&out->k, item, &odd);
  }
}

typedef struct {
  digit index, negative; /* the digit is +-(2 index + 1) */
} odd_digit;

/* An odd number's bits from 1 up, each read as +-1, give that number if a last +1 is put on top. */
static inline odd_digit odd_digit_at(const odd_scalars *s, unsigned place) {
  const unsigned position = place * DIGIT_BITS + 1;
  const digit negative = place + 1 < s->digits ? scalar_bit(&s->k, position + DIGIT_BITS - 1) ^ 1 : (digit){0};
  digit index = {0};
  UNROLLED for (unsigned i = 0; i < DIGIT_BITS - 1; i++) index |= (scalar_bit(&s->k, position + i) ^ negative) << i;
  return (odd_digit){index, negative ^ s->flipped};
}
