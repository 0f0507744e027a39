/* A field whose modulus is known at run time: the words that the generated code reads, and R^2 for fe_enter. */
#pragma once

#include "field/limbs.h"
#include "field/modulus.h"

typedef struct {
  word data[FE_DATA_WORDS + 1];
  fe r_squared;
  const modulus *modulus;
} field;

#if FE_DATA_WORDS && defined(FE_PRECISION)
/* As `Modulus` in generator/limbs/modulus.ts lays them out. */
static inline void field_data(word *data, const modulus *m) {
  const unsigned radix = fe_offsets[1];
  const uint64_t mask = ((uint64_t)1 << radix) - 1;
  const number multiple = number_shifted_left(&m->value, FIELD_BITS - (unsigned)m->bits);
  uint64_t borrow = 0;
  for (unsigned i = 0; i < FE_LIMBS; i++) {
    const uint64_t limb = number_bits(&multiple, i * radix, radix);
    data[i] = SPLAT(number_bits(&m->value, i * radix, radix));
    data[FE_LIMBS + i] = SPLAT(limb);
    data[2 * FE_LIMBS + i] = SPLAT((0 - limb - borrow) & mask);
    borrow |= limb != 0;
  }
  const uint32_t leading = (uint32_t)number_bits(&multiple, FIELD_BITS - FE_PRECISION, FE_PRECISION);
  data[3 * FE_LIMBS] = SPLAT(-word_inverse(m->value.word[0]) & mask);
  data[3 * FE_LIMBS + 1] = SPLAT((1u << 2 * FE_PRECISION) / (leading + 1));
}
#elif FE_DATA_WORDS
/* As generator/x64/montgomery.ts lays them out. */
static inline void field_data(word *data, const modulus *m) {
  copy_bytes(data, &m->value, sizeof m->value);
  data[FE_LIMBS] = -word_inverse(m->value.word[0]);
}
#endif

static NEVER_INLINE void field_init(field *f, const modulus *m) {
  f->modulus = m;
#if FE_DATA_WORDS
  /* With R = 2^(FIELD_BITS + excess), R^2 is the cube times 2^(3 excess), over R. */
  enum { EXCESS = FE_MONTGOMERY_BITS - FIELD_BITS };
  _Static_assert(3 * EXCESS < FIELD_BITS, "the power of two is an element");
  number power = NUMBER_ZERO;
  number_put_bits(&power, 3 * EXCESS, 1);
  fe factor;
  field_data(f->data, m);
  fe_set_lanes(&f->r_squared, &m->cube);
  fe_set_lanes(&factor, &power);
  fe_multiply(&f->r_squared, &f->r_squared, &factor, f->data);
#elif FE_MONTGOMERY_BITS
  static const number r_squared = FE_R_SQUARED;
  fe_set_lanes(&f->r_squared, &r_squared);
#endif
}
