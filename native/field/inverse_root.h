/* 1/sqrt(w), where w has a square root; the caller checks. The exponent is (p - 3)/4, or (p - 5)/8 if p = 5 mod 8. */
#pragma once

#include "field/element.h"
#include "field/power.h"

#define ROOT_MAY_BE_OFF_BY_I (FIELD_DEGREE == 1 && PRIME_MOD_8 == 5)

/* The exponent is ROOT_EXPONENT, and then a run of ones if the prime has a long one. The two share their squarings. */
static inline void fe_root_power(fe *out, const fe *base, size_t ways) {
  static const number exponent = ROOT_EXPONENT;
#ifdef ROOT_LOW_ONES
  static const number ones = ROOT_LOW_ONES;
  fe low[POWER_WAYS], shifted[POWER_WAYS];
  fe_power(low, base, &ones, ways, NULL);
  for (size_t i = 0; i < ways; i++) fe_multiply(&shifted[i], &low[i], &base[i]);
  fe_power(out, shifted, &exponent, ways, NULL);
  power_step(out, 0, low, ways, NULL);
#else
  fe_power(out, base, &exponent, ways, NULL);
#endif
}

#if FIELD_DEGREE == 2
/*
 * After Adj and Rodriguez-Henriquez, "Square Root Computation over Even Extension Fields", algorithm 9. For a square w,
 * alpha = w^((p - 1)/2) has norm 1, so (1 + alpha)^(p - 1) = 1/alpha. If 1 + alpha is zero, i squares to that instead.
 */
static inline void fe_inverse_root(fe *out, const fe *w, size_t ways) {
  static const number i_value = ROOT_OF_MINUS_ONE;
  fe one, i, sums[POWER_WAYS], factors[POWER_WAYS];
  fe_set(&one, &NUMBER_ONE);
  fe_set(&i, &i_value);
  fe_root_power(out, w, ways);
  copy_bytes(sums, out, ways * sizeof(fe));
  power_step(sums, 1, w, ways, NULL);
  for (size_t way = 0; way < ways; way++) fe_add(&sums[way], &sums[way], &one);
  fe_root_power(factors, sums, ways);
  power_step(factors, 1, sums, ways, NULL);
  for (size_t way = 0; way < ways; way++) {
    number values[WORD_LANES];
    word is_zero = {0};
    fe_get(values, &sums[way]);
    NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) LANE(is_zero, lane) =
        number_zero_mask(&values[lane]);
    fe_select(&factors[way], &i, &factors[way], is_zero);
  }
  power_step(out, 0, factors, ways, NULL);
}
#else
#define fe_inverse_root fe_root_power
#endif
