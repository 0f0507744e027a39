/*
 * 2^255 - 19 in floating point: Bernstein, "Curve25519", section 4, with the twelve limbs that he advises for 53-bit
 * registers, and one element in each lane of an f64x2.
 *
 * Limb i is a multiple of 2^OFFSET(i), and an element is the plain sum of its limbs. A reduced limb is at most a
 * little over half of 2^OFFSET(i + 1) in size. A product of two limbs of sums is then about 2^44 units of its column
 * at most, and a column weighs at most 1 + 11 * 19 of them, so it stays below 2^52 units and every step is exact.
 */
#pragma once

#include "field/constants.h"

#define FLOAT_LIMBS 12
#define OFFSET(i) ((FIELD_BITS * (i) + FLOAT_LIMBS - 1) / FLOAT_LIMBS)
#define EACH_LIMB(i) UNROLLED for (unsigned i = 0; i < FLOAT_LIMBS; i++)

typedef double float_pair __attribute__((vector_size(16)));
typedef int64_t integer_pair __attribute__((vector_size(16)));

typedef struct {
  float_pair limb[FLOAT_LIMBS];
} floating;

static ALWAYS_INLINE float_pair two_to(int exponent) {
  return (float_pair)((integer_pair){0} + ((int64_t)(1023 + exponent) << 52));
}

/* 2^FIELD_BITS is worth this much less. */
#define FLOAT_FOLD ((double)(uint32_t)-FIELD_MODULUS.word[0] * two_to(-FIELD_BITS))

/* Adding and subtracting 3 * 2^51 units rounds to a whole unit. */
static ALWAYS_INLINE void float_carry_one(floating *a, unsigned i) {
  const float_pair rounder = 3 * two_to(51 + OFFSET(i + 1)), high = (a->limb[i] + rounder) - rounder;
  a->limb[i] -= high;
  a->limb[(i + 1) % FLOAT_LIMBS] += i + 1 < FLOAT_LIMBS ? high : high * FLOAT_FOLD;
}

/* In two chains, each going one limb into the other's. */
static ALWAYS_INLINE void float_carry(floating *out, floating a) {
  UNROLLED for (unsigned i = 0; i <= FLOAT_LIMBS / 2; i++) {
    float_carry_one(&a, i);
    float_carry_one(&a, (i + FLOAT_LIMBS / 2) % FLOAT_LIMBS);
  }
  *out = a;
}

static ALWAYS_INLINE void float_product(floating *out, const floating *a, const floating *b, int square) {
  floating columns;
  EACH_LIMB(k) {
    float_pair sums[2] = {-(float_pair){0}, -(float_pair){0}}; /* The compiler can drop an addition of -0. */
    EACH_LIMB(i) {
      const unsigned j = (k + FLOAT_LIMBS - i) % FLOAT_LIMBS;
      if (!square || i == j) sums[i > k] += a->limb[i] * b->limb[j];
      else if (i < j) sums[i > k] += (a->limb[i] + a->limb[i]) * b->limb[j];
    }
    columns.limb[k] = k + 1 < FLOAT_LIMBS ? sums[0] + sums[1] * FLOAT_FOLD : sums[0];
  }
  float_carry(out, columns);
}

static NEVER_INLINE void float_multiply(floating *out, const floating *a, const floating *b) {
  float_product(out, a, b, 0);
}

static NEVER_INLINE void float_square(floating *out, const floating *a) { float_product(out, a, a, 1); }

/* small * a + b. */
static ALWAYS_INLINE void float_scale_add(floating *out, double small, const floating *a, const floating *b) {
  floating sum;
  EACH_LIMB(i) sum.limb[i] = small * a->limb[i] + b->limb[i];
  float_carry(out, sum);
}

static ALWAYS_INLINE void float_add(floating *out, const floating *a, const floating *b) {
  EACH_LIMB(i) out->limb[i] = a->limb[i] + b->limb[i];
}

static ALWAYS_INLINE void float_subtract(floating *out, const floating *a, const floating *b) {
  EACH_LIMB(i) out->limb[i] = a->limb[i] - b->limb[i];
}

static ALWAYS_INLINE void float_select(floating *out, const floating *if_set, const floating *if_clear,
                                       integer_pair mask) {
  EACH_LIMB(i) {
    const integer_pair set = (integer_pair)if_set->limb[i], clear = (integer_pair)if_clear->limb[i];
    out->limb[i] = (float_pair)(clear ^ ((set ^ clear) & mask));
  }
}

/* Integers pass through the low bits of 3 * 2^51: a conversion instruction may branch on its operand. */
#define FLOAT_BIAS (3 * two_to(51))

static inline void float_set(floating *out, const number *first, const number *second) {
  NOT_UNROLLED for (unsigned i = 0; i < FLOAT_LIMBS; i++) {
    const unsigned start = OFFSET(i), width = OFFSET(i + 1) - start;
    const integer_pair bits = {(int64_t)number_bits(first, start, width), (int64_t)number_bits(second, start, width)};
    out->limb[i] = ((float_pair)((integer_pair)FLOAT_BIAS + bits) - FLOAT_BIAS) * two_to((int)start);
  }
}

/* A reduced element is smaller than p in size, so adding p brings it between 0 and 2p. */
static inline void float_get(number *out, const floating *a, unsigned lane) {
  int64_t sum = 0;
  *out = NUMBER_ZERO;
  NOT_UNROLLED for (unsigned i = 0; i < FLOAT_LIMBS; i++) {
    const unsigned start = OFFSET(i), width = OFFSET(i + 1) - start;
    const integer_pair limb = (integer_pair)(a->limb[i] * two_to(-(int)start) + FLOAT_BIAS) - (integer_pair)FLOAT_BIAS;
    sum += limb[lane] + (int64_t)number_bits(&FIELD_MODULUS, start, width);
    number_put_bits(out, start, (uint64_t)(i + 1 < FLOAT_LIMBS ? sum & ((1 << width) - 1) : sum));
    sum >>= width;
  }
  number_reduce_once(out, &FIELD_MODULUS);
}
