/* XEdDSA (Perrin, "The XEdDSA and VXEdDSA Signature Schemes"): EdDSA signatures from Montgomery keys. */
#pragma once

#include "scheme/montgomery.h"
#include "scheme/sums.h"

/* A u does not give the sign of x, so the signer takes the one of +-a whose point has an even x. */
static NEVER_INLINE extended *xeddsa_expand(call *call, const expansion *keys, size_t count) {
  number *scalars = TAKE(&call->memory, number, count);
  for (size_t i = 0; i < count; i++) clamp_and_reduce(&scalars[i], keys[i].secret_key);
  extended *points = base_multiply_each(call, scalars, count);
  normalize_each(call, points, count);
  for (size_t i = 0; i < count; i++) {
    number_negate_if(&scalars[i], mask_from_bit(points[i].x.word[0] & 1), &GROUP_ORDER);
    number_to_bytes(keys[i].key->scalar, FIELD_BYTES, &scalars[i]);
    number_to_bytes(keys[i].key->prefix, FIELD_BYTES, &scalars[i]);
    number_to_bytes(keys[i].key->signer, FIELD_BYTES, &points[i].y);
  }
  return points;
}

static void montgomery_prepare_secret(call *call, const montgomery_prepare_secret_input *in,
                                      montgomery_prepare_secret_output *out) {
  expansion *keys = TAKE(&call->memory, expansion, call->count);
  for (size_t i = 0; i < call->count; i++) keys[i] = (expansion){in[i].secret_key, (expanded_key *)out[i].expanded};
  extended *points = xeddsa_expand(call, keys, call->count);
  for (size_t i = 0; i < call->count; i++) {
    points[i].z = NUMBER_ONE;
    point_to_fraction(&points[i], &points[i]);
  }
  fraction_each(call, points, call->count);
  for (size_t i = 0; i < call->count; i++) number_to_bytes(out[i].public_key, FIELD_BYTES, &points[i].x);
}

static void montgomery_sign(call *call, const montgomery_sign_input *in, montgomery_sign_output *out) {
  signing *items = TAKE(&call->memory, signing, call->count);
  for (size_t i = 0; i < call->count; i++) {
    const expanded_key *key = in[i].prepared[0] ? (const expanded_key *)in[i].expanded : NULL;
    items[i] = (signing){in[i].secret_key, key, in[i].random, in[i].message, out[i].signature, &out[i].status};
  }
  sign_each(call, items, xeddsa_expand);
}

/* Each item's A: y = (u - 1)/(u + 1), with the sign that the signature's top bit gives. z is 0 for a bad key. */
static inline extended *xeddsa_signers_vartime(call *call, const montgomery_verify_input *in) {
  extended *begun = TAKE(&call->memory, extended, call->count);
  for (size_t i = 0; i < call->count; i++) {
    /* With Z = u and Y = 1 this gives (u + 1 : u - 1). */
    point_to_fraction(&begun[i], &(extended){.y = NUMBER_ONE, .z = u_from_bytes(in[i].public_key)});
    begun[i] = (extended){.x = begun[i].y, .y = begun[i].x};
  }
  fraction_each(call, begun, call->count);
  for (size_t i = 0; i < call->count; i++) {
    begun[i] = (extended){.x = {{in[i].signature[2 * FIELD_BYTES - 1] >> 7}}, .y = begun[i].x};
  }
  extended *signers = decode_each_vartime(call, begun, call->count, 0);
  for (size_t i = 0; i < call->count; i++) {
    const number u = number_from_bytes(in[i].public_key, FIELD_BYTES);
    if (!number_less_mask(&u, &FIELD_MODULUS) || u_has_small_order_vartime(u)) signers[i].z = NUMBER_ZERO;
  }
  return signers;
}

/* [s]B + [h]P for each item. Lanes cannot share a wNAF's additions, so they take the constant-time methods. */
static inline extended *double_multiply_each_vartime(call *call, const number *s, const extended *points,
                                                     const number *h) {
  const size_t count = call->count;
  if (choose(call, window_choices, count)->lanes == 1) {
    extended *sums = TAKE(&call->memory, extended, count);
    for (size_t i = 0; i < count; i++) short_sum_vartime(call, &sums[i], &points[i], &h[i], 1, &s[i]);
    return sums;
  }
  extended *sums = base_multiply_each(call, s, count);
  const extended *rest =
      run_each(call, window_choices, (job){.points = points, .scalars = h, .count = count, .bits = ORDER_BITS});
  for (size_t i = 0; i < count; i++) point_accumulate(&sums[i], 0, &rest[i]);
  return sums;
}

/* Cofactorless: R's bytes must be those of [s]B - [h]A. A refused item computes on the identity. */
static void montgomery_verify(call *call, const montgomery_verify_input *in, montgomery_verify_output *out) {
  extended *signers = xeddsa_signers_vartime(call, in);
  number *s = TAKE(&call->memory, number, call->count), *h = TAKE(&call->memory, number, call->count);
  uint8_t encoded[FIELD_BYTES];
  for (size_t i = 0; i < call->count; i++) {
    s[i] = number_from_bytes(in[i].signature + FIELD_BYTES, FIELD_BYTES);
    number_truncate(&s[i], SIGN_BIT);
    if (!point_is_decoded(&signers[i]) || !number_less_mask(&s[i], &GROUP_ORDER)) {
      out[i].status = STATUS_BAD_SIGNATURE;
      signers[i] = IDENTITY;
      s[i] = h[i] = NUMBER_ZERO;
      continue;
    }
    message m;
    message_open(call, &m, in[i].message, i);
    point_encode(encoded, &signers[i]);
    challenge(call, &h[i], in[i].signature, encoded, &m, i);
    point_negate_if(&signers[i], ~(uint64_t)0);
  }
  extended *expected = double_multiply_each_vartime(call, s, signers, h);
  normalize_each(call, expected, call->count);
  for (size_t i = 0; i < call->count; i++) {
    point_encode(encoded, &expected[i]);
    const number ours = number_from_bytes(encoded, FIELD_BYTES),
                 theirs = number_from_bytes(in[i].signature, FIELD_BYTES);
    if (!number_equal_mask(&ours, &theirs)) out[i].status = STATUS_BAD_SIGNATURE;
  }
}
