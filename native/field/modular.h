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

#define ELEMENT number
#define element_multiply modular_product
#include "field/batch_inverse.h"

/*
 * Gives R/v for each of `count` > 0 values, which lie `stride` numbers apart. A zero gives zero, and leaves the others
 * right. The powers of R that the running product gathers on the way up cancel on the way down. `invert` decides
 * whether the values stay secret.
 */
static NEVER_INLINE number *modular_inverse_factors(scratch *memory, const number *values, size_t stride, size_t count,
                                                    const field *f, inversion *invert) {
  number *inverses = TAKE(memory, number, 2 * count), *nonzero = inverses + count;
  for (size_t i = 0; i < count; i++)
    number_select(&nonzero[i], number_zero_mask(&values[i * stride]), &NUMBER_ONE, &values[i * stride]);
  number *product = number_trick_begin(inverses, nonzero, sizeof(number), count, f);
  invert(product, product, &f->modulus->value, (unsigned)f->modulus->bits);
  modular_factor(product, product, f);
  number_trick_end(inverses, nonzero, sizeof(number), count, f);
  for (size_t i = 0; i < count; i++)
    number_select(&inverses[i], number_zero_mask(&values[i * stride]), &NUMBER_ZERO, &inverses[i]);
  return inverses;
}
