/* What group/scalar.h needs of an Edwards family. Its one order is compiled in, and its scalars are little-endian. */
#pragma once

#include "call/call.h"
#include "field/constants.h"

typedef struct {
  const modulus *modulus;
} field;

#include "field/modular.h"

#define SCALARS_ARE_BIG_ENDIAN 0
#define ON_CURVE(call, step) step

static const field ORDER_FIELD = {&ORDER_MODULUS};
static const unsigned sc_offsets[SC_LIMBS] = SC_OFFSETS;

#define order_field(call) ((void)(call), &ORDER_FIELD)
#define piece_bytes(call) ((ORDER_BITS - 1) / 8)
#define piece_shift(call) ((number)SCALAR_PIECE_SHIFT)

static NEVER_INLINE void sc_set(sc *out, const number *value) {
  UNROLLED for (unsigned i = 0; i < SC_LIMBS; i++) {
    const unsigned end = i + 1 < SC_LIMBS ? sc_offsets[i + 1] : ORDER_BITS;
    out->limb[i] = (word)number_bits(value, sc_offsets[i], end - sc_offsets[i]);
  }
}

static NEVER_INLINE void modular_product(number *out, const number *a, const number *b, const field *f MAYBE_UNUSED) {
  static const word data[] = SCALAR_DATA;
  static const number r_squared = SCALAR_R_SQUARED;
  sc left, right;
  sc_set(&left, a);
  sc_set(&right, b ? b : &r_squared);
  sc_multiply(&left, &left, &right, data); /* Below 2r, in limbs that do not overlap. */
  *out = NUMBER_ZERO;
  UNROLLED for (unsigned i = 0; i < SC_LIMBS; i++) number_put_bits(out, sc_offsets[i], (uint64_t)left.limb[i]);
  number_reduce_once(out, &GROUP_ORDER);
}

/* A scalar may have one byte more than a number. Returns a mask, set if that byte is not zero. */
static inline uint64_t scalar_load(call *call MAYBE_UNUSED, number *out, const uint8_t *bytes) {
  *out = number_from_bytes(bytes, FIELD_BYTES);
  return ENCODED_BYTES > FIELD_BYTES ? ~mask_if_zero(bytes[FIELD_BYTES]) : 0;
}

static inline void number_encode(uint8_t *bytes, const number *a) {
  bytes[ENCODED_BYTES - 1] = 0;
  number_to_bytes(bytes, FIELD_BYTES, a);
}

static inline void scalar_write(call *call MAYBE_UNUSED, uint8_t *bytes, const number *k, uint64_t failed) {
  number kept;
  number_select(&kept, failed, &NUMBER_ZERO, k);
  number_encode(bytes, &kept);
}
