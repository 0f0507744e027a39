/*
 * Field elements as numbers, for the steps that need no product. Over F_p a coordinate is its value. Over F_p[i] the
 * real part fills the low half of the number and the imaginary part the high half, and each step works on both.
 */
#pragma once

#include "field/constants.h"

#if FIELD_DEGREE == 2
#define PART_WORDS (NUMBER_WORDS / 2)

static inline number coordinate_part(const number *a, unsigned part) {
  number value = NUMBER_ZERO;
  copy_bytes(&value, a->word + part * PART_WORDS, 8 * PART_WORDS);
  return value;
}

static inline void coordinate_set_part(number *a, unsigned part, const number *value) {
  copy_bytes(a->word + part * PART_WORDS, value, 8 * PART_WORDS);
}

/* Runs `step` with `value` pointing at each part in turn. */
#define ON_PARTS(a, step)                                     \
  UNROLLED for (unsigned part = 0; part < 2; part++) {        \
    number alone = coordinate_part(a, part), *value = &alone; \
    step;                                                     \
    coordinate_set_part(a, part, value);                      \
  }

static inline void coordinate_conjugate(number *a) {
  number imaginary = coordinate_part(a, 1);
  number_negate_if(&imaginary, ~(uint64_t)0, &FIELD_MODULUS);
  coordinate_set_part(a, 1, &imaginary);
}

/* The parity of the real part, or of the imaginary part if that is zero: -a has the other sign, unless a = 0. */
static inline uint64_t coordinate_sign(const number *a) {
  const number real = coordinate_part(a, 0);
  return (a->word[0] | (a->word[PART_WORDS] & number_zero_mask(&real))) & 1;
}
#else
#define PRIME_BITS FIELD_BITS
#define ON_PARTS(a, step) \
  {                       \
    number *value = (a);  \
    step;                 \
  }

static inline uint64_t coordinate_sign(const number *a) { return a->word[0] & 1; }
#endif

/* Little-endian. Bits above those of p are dropped, so any bytes are safe to compute on. */
static inline number coordinate_from_bytes(const uint8_t *bytes) {
  number a = number_from_bytes(bytes, FIELD_BYTES);
  ON_PARTS(&a, number_truncate(value, PRIME_BITS))
  return a;
}

static inline uint64_t coordinate_canonical_mask(number a) {
  uint64_t mask = ~(uint64_t)0;
  ON_PARTS(&a, mask &= number_less_mask(value, &FIELD_MODULUS))
  return mask;
}

/* From below 2p to below p. */
static inline void coordinate_reduce_once(number *a) { ON_PARTS(a, number_reduce_once(value, &FIELD_MODULUS)) }

/* For a below p. */
static inline void coordinate_negate_if(number *a, uint64_t mask) {
  ON_PARTS(a, number_negate_if(value, mask, &FIELD_MODULUS))
}

static inline void coordinate_halve(number *a) { ON_PARTS(a, number_halve(value, &FIELD_MODULUS)) }
