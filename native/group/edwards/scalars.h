/* Clamped secret keys. A key's scalar is a multiple of the cofactor h, and is held as its quotient. */
#pragma once

#include "field/half_size.h"
#include "group/edwards/context.h"

static ALWAYS_INLINE number clamped_quotient(const uint8_t *bytes, unsigned top) {
  number k = number_from_bytes(bytes, FIELD_BYTES);
  number_truncate(&k, top);
  number_put_bits(&k, top, 1);
  return number_shifted_right(&k, COFACTOR_BITS);
}

static NEVER_INLINE void times_cofactor(number *out, const number *quotient) {
  *out = *quotient;
  NOT_UNROLLED for (unsigned i = 0; i <= COFACTOR_BITS; i++) {
    if (i > 0) number_add(out, out, out);
    number_reduce_once(out, &GROUP_ORDER);
  }
}
