/* X25519 (RFC 7748), and points of the Montgomery curve. The base point goes by the Edwards comb. */
#pragma once

#include "scheme/sign.h"

/* Bits above the field's are ignored, and u may be p or more. */
static inline number u_from_bytes(const uint8_t *bytes) {
  number u = number_from_bytes(bytes, FIELD_BYTES);
  number_truncate(&u, FIELD_BITS);
  return u;
}

/* On the curve or on its twist. */
static inline int u_has_small_order_vartime(number u) {
  static const number small_order_u[] = SMALL_ORDER_U;
  number_reduce_once(&u, &FIELD_MODULUS);
  return is_listed_vartime(&u, small_order_u, COUNT_OF(small_order_u));
}

/* Each result's x is the u of the multiple, or 0 for the identity. Scalars are clamped, or else below r. */
static NEVER_INLINE extended *ladder_each(call *call, const extended *points, const number *scalars, int clamped) {
  const job work = {
      .points = points,
      .scalars = scalars,
      .count = call->count,
      .bits = clamped ? CLAMP_TOP_BIT + 1 : ORDER_BITS,
      .low_zeros = clamped ? CLAMP_LOW_BITS : 0,
  };
  extended *out = run_each(call, ladder_choices, work);
  fraction_each(call, out, call->count);
  return out;
}

static NEVER_INLINE extended *base_u_each(call *call, const number *scalars) {
  extended *out = base_multiply_each(call, scalars, call->count);
  for (size_t i = 0; i < call->count; i++) point_to_fraction(&out[i], &out[i]);
  fraction_each(call, out, call->count);
  return out;
}

/* Returns the status. */
static inline uint8_t shared_secret_write(uint8_t *bytes, const number *u) {
  number_to_bytes(bytes, FIELD_BYTES, u);
  return declassify_status(number_zero_mask(u), STATUS_BAD_PUBLIC_KEY,
                           "it is zero exactly when the public key has small order");
}

/* Reads a scalar, replacing one that is not below r by zero. Returns the status. */
static NEVER_INLINE uint8_t scalar_read(number *out, const uint8_t *bytes) {
  const number k = number_from_bytes(bytes, FIELD_BYTES);
  const uint64_t in_range = number_less_mask(&k, &GROUP_ORDER);
  number_select(out, in_range, &k, &NUMBER_ZERO);
  return declassify_status(~in_range, STATUS_BAD_SCALAR, "the caller is told that a scalar is out of range");
}

static void montgomery_public_key(call *call, const montgomery_public_key_input *in,
                                  montgomery_public_key_output *out) {
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) clamp_and_reduce(&scalars[i], in[i].secret_key);
  const extended *keys = base_u_each(call, scalars);
  for (size_t i = 0; i < call->count; i++) number_to_bytes(out[i].public_key, FIELD_BYTES, &keys[i].x);
}

static void montgomery_prepare_public(call *call, const montgomery_prepare_public_input *in,
                                      montgomery_prepare_public_output *out) {
  for (size_t i = 0; i < call->count; i++) {
    if (u_has_small_order_vartime(u_from_bytes(in[i].public_key))) out[i].status = STATUS_BAD_PUBLIC_KEY;
  }
}

static void montgomery_derive(call *call, const montgomery_derive_input *in, montgomery_derive_output *out) {
  extended *points = TAKE(&call->memory, extended, call->count);
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    points[i].x = u_from_bytes(in[i].public_key);
    scalars[i] = clamp(in[i].secret_key);
  }
  const extended *shared = ladder_each(call, points, scalars, 1);
  for (size_t i = 0; i < call->count; i++) out[i].status = shared_secret_write(out[i].shared, &shared[i].x);
}

/* Order r means that u is not 0 and that [r]P is the identity; the twist has no such point. */
static void montgomery_check_point(call *call, const montgomery_check_point_input *in,
                                   montgomery_check_point_output *out) {
  extended *points = TAKE(&call->memory, extended, call->count);
  number *orders = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    points[i].x = u_from_bytes(in[i].point);
    orders[i] = GROUP_ORDER;
  }
  const job work = {.points = points, .scalars = orders, .count = call->count, .bits = ORDER_BITS};
  const extended *multiples = run_each(call, ladder_choices, work);
  for (size_t i = 0; i < call->count; i++) {
    const number u = number_from_bytes(in[i].point, FIELD_BYTES);
    const uint64_t valid =
        number_less_mask(&u, &FIELD_MODULUS) & ~number_zero_mask(&u) & number_zero_mask(&multiples[i].y);
    if (!valid) out[i].status = STATUS_BAD_PUBLIC_KEY;
  }
}

/* The identity is written as u = 0, which no point of order r has. */
static void montgomery_multiply(call *call, const montgomery_multiply_input *in, montgomery_multiply_output *out) {
  extended *points = TAKE(&call->memory, extended, call->count);
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    points[i].x = u_from_bytes(in[i].point);
    out[i].status = scalar_read(&scalars[i], in[i].scalar);
  }
  const extended *multiples =
      call->flags & FLAG_BASE_POINT ? base_u_each(call, scalars) : ladder_each(call, points, scalars, 0);
  for (size_t i = 0; i < call->count; i++) number_to_bytes(out[i].point, FIELD_BYTES, &multiples[i].x);
}
