/* Secret keys and scalars, from bytes. A key's scalar is a multiple of the cofactor h, and is held as its quotient. */
#pragma once

#include "call/call.h"
#include "field/constants.h"

/* The bytes with bit `top` set and the bits above it cleared, divided by h. */
static ALWAYS_INLINE number clamped_quotient(const uint8_t *bytes, unsigned top) {
  number k = number_from_bytes(bytes, FIELD_BYTES);
  number_truncate(&k, top);
  number_put_bits(&k, top, 1);
  return number_shifted_right(&k, COFACTOR_BITS);
}

/* hq mod r, for q below 2r. */
static NEVER_INLINE void times_cofactor(number *out, const number *quotient) {
  *out = *quotient;
  NOT_UNROLLED for (unsigned i = 0; i <= COFACTOR_BITS; i++) {
    if (i > 0) number_add(out, out, out);
    number_reduce_once(out, &GROUP_ORDER);
  }
}

/* Reads a scalar of `length` bytes, at most one more than a number has. Returns a mask: whether it is below r. */
static NEVER_INLINE uint64_t scalar_from_bytes(number *out, const uint8_t *bytes, size_t length) {
  const number k = number_from_bytes(bytes, FIELD_BYTES);
  uint64_t in_range = number_less_mask(&k, &GROUP_ORDER);
  if (ENCODED_BYTES > FIELD_BYTES && length > FIELD_BYTES) in_range &= mask_if_zero(bytes[FIELD_BYTES]);
  number_select(out, in_range, &k, &NUMBER_ZERO);
  return in_range;
}

/* A scalar that is not below r is replaced by zero. Returns the status. */
static inline uint8_t scalar_read(number *out, const uint8_t *bytes, size_t length) {
  return declassify_status(~scalar_from_bytes(out, bytes, length), STATUS_BAD_SCALAR,
                           "the caller is told that a scalar is out of range");
}

/* In b/8 bytes, which may be one more than the field's. */
static inline void number_encode(uint8_t *bytes, const number *a) {
  bytes[ENCODED_BYTES - 1] = 0;
  number_to_bytes(bytes, FIELD_BYTES, a);
}
