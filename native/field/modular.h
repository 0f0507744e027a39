/*
 * Arithmetic on numbers below a modulus, for the few steps that a scheme takes outside an engine. A form's context.h
 * gives `field`, which points to its `modulus`, and modular_product.
 */
#pragma once

#include "base/scratch.h"
#include "field/inverse_vartime.h"
#include "field/modulus.h"

/* ab/R, Montgomery's product, or aR if `b` is null. */
static void modular_product(number *out, const number *a, const number *b, const field *f);

/* aR: a factor that makes modular_product the plain product. */
static inline void modular_factor(number *out, const number *a, const field *f) { modular_product(out, a, NULL, f); }

static NEVER_INLINE void modular_multiply(number *out, const number *a, const number *b, const field *f) {
  number factor;
  modular_factor(&factor, a, f);
  modular_product(out, &factor, b, f);
}

static NEVER_INLINE void modular_add(number *out, const number *a, const number *b, const field *f) {
  number_reduce_with_carry(out, number_add(out, a, b), &f->modulus->value);
}

static NEVER_INLINE void modular_negate_if(number *a, uint64_t mask, const field *f) {
  number_negate_if(a, mask, &f->modulus->value);
}

static NEVER_INLINE void modular_invert(number *out, const number *a, const modulus *m) {
  number_invert(out, a, &m->value, (unsigned)m->bits);
}

static NEVER_INLINE void modular_invert_vartime(number *out, const number *a, const modulus *m) {
  number_invert_vartime(out, a, &m->value, (unsigned)m->bits);
}

/*
 * R/v for each of `count` > 0 values, by Montgomery's trick. A zero gives zero, and leaves the others right.
 * The powers of R that the running product gathers on the way up cancel on the way down. `invert` decides whether
 * the values stay secret.
 */
static NEVER_INLINE number *modular_inverse_factors(scratch *memory, const number *values, size_t count, const field *f,
                                                    inversion *invert) {
  number *products = TAKE(memory, number, count), value, inverse;
  for (size_t i = 0; i < count; i++) {
    number_select(&products[i], number_zero_mask(&values[i]), &NUMBER_ONE, &values[i]);
    if (i > 0) modular_product(&products[i], &products[i], &products[i - 1], f);
  }
  invert(&inverse, &products[count - 1], &f->modulus->value, (unsigned)f->modulus->bits);
  modular_factor(&inverse, &inverse, f);
  for (size_t i = count; i-- > 0;) {
    const uint64_t zero = number_zero_mask(&values[i]);
    products[i] = inverse;
    if (i > 0) {
      number_select(&value, zero, &NUMBER_ONE, &values[i]);
      modular_product(&products[i], &inverse, &products[i - 1], f);
      modular_product(&inverse, &inverse, &value, f);
    }
    number_select(&products[i], zero, &NUMBER_ZERO, &products[i]);
  }
  return products;
}
