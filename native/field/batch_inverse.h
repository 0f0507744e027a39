/* Many inversions for the price of one, by Montgomery's trick. */
#pragma once

#include "base/scratch.h"
#include "field/element.h"
#include "field/inverse_vartime.h"

/* Over F_p[i], 1/a is the conjugate of a over its norm, which is in F_p. */
static inline void fe_invert(fe *out, const fe *a, inversion *invert) {
  number value;
  fe_get(&value, a);
#if FIELD_DEGREE == 2
  fe conjugate;
  coordinate_conjugate(&value);
  fe_set(&conjugate, &value);
  fe_multiply(out, a, &conjugate);
  fe_get(&value, out);
#endif
  invert(&value, &value, &FIELD_MODULUS, PRIME_BITS);
  fe_set(out, &value);
#if FIELD_DEGREE == 2
  fe_multiply(out, out, &conjugate);
#endif
}

/* Inverts each of `count` > 0 values below p, with one call of `invert`. A zero gives zero, and leaves the others
 * right. */
static NEVER_INLINE fe *fe_invert_each(scratch *memory, const number *values, size_t count, inversion *invert) {
  fe *factors = TAKE(memory, fe, count), *products = TAKE(memory, fe, count);
  number value;
  for (size_t i = 0; i < count; i++) {
    number_select(&value, number_zero_mask(&values[i]), &NUMBER_ONE, &values[i]);
    fe_set(&factors[i], &value);
    if (i == 0) products[0] = factors[0];
    else fe_multiply(&products[i], &products[i - 1], &factors[i]);
  }
  fe inverse;
  const fe zero = {{0}};
  fe_invert(&inverse, &products[count - 1], invert);
  for (size_t i = count; i-- > 0;) {
    if (i == 0) {
      products[0] = inverse;
    } else {
      fe_multiply(&products[i], &products[i - 1], &inverse);
      fe_multiply(&inverse, &inverse, &factors[i]);
    }
    fe_select(&products[i], &zero, &products[i], (word)number_zero_mask(&values[i]));
  }
  return products;
}

/* a*b, below p. */
static NEVER_INLINE void number_times_fe(number *out, const number *a, const fe *b) {
  fe product;
  fe_set(&product, a);
  fe_multiply(&product, &product, b);
  fe_get(out, &product);
}
