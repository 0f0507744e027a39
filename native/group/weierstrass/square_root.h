/*
 * Finishes a square root where 2^n divides p - 1 for some n > 1 (Tonelli and Shanks). It has y^2 = v t with t of order
 * dividing 2^n, finds e with t g^e = 1 for a generator g of that group, and takes y g^(e/2).
 *
 * The logarithm is found half at a time, in about n log n products: bit by bit would take n^2/4, and P-224 has n = 96.
 * Elements here are factors, in the sense of field/modular.h.
 */
#pragma once

#include "group/scalar.h"

typedef struct {
  const field *f;
  const number *powers; /* g^(2^i) */
  unsigned n;
  number one, e;
} logarithm;

/* x <- x g^(2^shift e'), where e' is `count` bits of e from `start`. */
static NEVER_INLINE void multiply_by_bits_vartime(const logarithm *log, number *x, unsigned start, unsigned count,
                                                  unsigned shift) {
  for (unsigned i = 0; i < count; i++) {
    if (number_bits(&log->e, start + i, 1)) modular_product(x, x, &log->powers[shift + i], log->f);
  }
}

/* For t of order dividing 2^count, sets that many bits of e from `start`. */
static void find_bits_vartime(logarithm *log, number t, unsigned start, unsigned count) {
  while (count > 1) {
    const unsigned low = count / 2;
    number power = t;
    for (unsigned i = low; i < count; i++) modular_product(&power, &power, &power, log->f);
    find_bits_vartime(log, power, start, low);
    multiply_by_bits_vartime(log, &t, start, low, log->n - count);
    start += low;
    count -= low;
  }
  if (!number_equal_mask(&t, &log->one)) number_put_bits(&log->e, start, 1);
}

static NEVER_INLINE void logarithm_init(logarithm *log, call *call) {
  *log = (logarithm){.f = &call->curve->p, .n = (unsigned)call->curve->descriptor->two_adicity};
  number *powers = TAKE(&call->memory, number, log->n);
  modular_factor(&log->one, &NUMBER_ONE, log->f);
  modular_factor(&powers[0], &call->curve->descriptor->root_of_unity, log->f);
  for (unsigned i = 1; i < log->n; i++) modular_product(&powers[i], &powers[i - 1], &powers[i - 1], log->f);
  log->powers = powers;
}

/* If v is not a square, y is left as something that is not its root. */
static inline void root_finish_vartime(logarithm *log, number *y, const number *t) {
  number factor;
  modular_factor(&factor, t, log->f);
  log->e = NUMBER_ZERO;
  find_bits_vartime(log, factor, 0, log->n);
  multiply_by_bits_vartime(log, y, 1, log->n - 1, 0);
}
