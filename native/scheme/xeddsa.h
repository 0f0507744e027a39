/* XEdDSA (Perrin, "The XEdDSA and VXEdDSA Signature Schemes"): EdDSA signatures from Montgomery keys. */
#pragma once

#include "scheme/montgomery_key.h"
#include "scheme/shared/equations.h"

/* A u does not give the sign of x, so the signer takes the one of +-a whose point has an even x. */
static NEVER_INLINE extended *xeddsa_expand(call *call, const expansion *keys, size_t count) {
  number *scalars = TAKE(&call->memory, number, count);
  for (size_t i = 0; i < count; i++) key_scalar(&scalars[i], keys[i].secret_key);
  extended *points = scheme_base_multiply_each(call, XEDDSA, scalars, count);
  normalize_each(call, points, count);
  for (size_t i = 0; i < count; i++) {
    scalar_negate_if(call, &scalars[i], mask_from_bit(coordinate_sign(&points[i].x)));
    number_encode(keys[i].key->scalar, &scalars[i]);
    number_encode(keys[i].key->prefix, &scalars[i]);
    number_encode(keys[i].key->signer, &points[i].y);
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
    check_secret_key(&out[i].status, in[i].secret_key);
  }
  fraction_each(call, points, call->count);
  for (size_t i = 0; i < call->count; i++) number_to_bytes(out[i].public_key, FIELD_BYTES, &points[i].x);
}

static void xeddsa_sign(call *call, const xeddsa_sign_input *in, xeddsa_sign_output *out) {
  signing *items = TAKE(&call->memory, signing, call->count);
  for (size_t i = 0; i < call->count; i++) {
    const expanded_key *key = in[i].prepared[0] ? (const expanded_key *)in[i].expanded : NULL;
    items[i] = (signing){in[i].secret_key, key, in[i].random, in[i].message, out[i].signature, &out[i].status};
  }
  sign_each(call, items, xeddsa_expand);
  for (size_t i = 0; i < call->count; i++) {
    if (!in[i].prepared[0]) check_secret_key(&out[i].status, in[i].secret_key);
  }
}

static inline unsigned signer_sign(const xeddsa_verify_input *item) {
  return item->signature[2 * ENCODED_BYTES - 1] >> 7;
}

/* Each item's A, with the sign that the signature's top bit gives. z is 0 for a bad key. `tables` may be null. */
static NEVER_INLINE extended *xeddsa_signers_vartime(call *call, const xeddsa_verify_input *in, size_t count,
                                                     key_table **tables) {
  extended *begun = TAKE(&call->memory, extended, count);
  if (tables) {
    for (size_t i = 0; i < count; i++) {
      point_read(call, &begun[i], tables[i]->signer, AFFINE);
      point_negate_if(&begun[i], mask_from_bit(signer_sign(&in[i])));
    }
    return begun;
  }
  for (size_t i = 0; i < count; i++) u_to_fraction(&begun[i], coordinate_from_bytes(in[i].public_key));
  fraction_each(call, begun, count);
  for (size_t i = 0; i < count; i++) begun[i] = (extended){.x = {{signer_sign(&in[i])}}, .y = begun[i].x};
  extended *signers = signer_decompress_each_vartime(call, begun, count);
  for (size_t i = 0; i < count; i++) {
    const number u = number_from_bytes(in[i].public_key, FIELD_BYTES);
    if (!coordinate_canonical_mask(u) || u_has_small_order_vartime(u)) signers[i].z = NUMBER_ZERO;
  }
  return signers;
}

/* The table is of the A with an even x, or of its image if there is an isogeny. A u on the twist has no A. */
static int montgomery_table_fill(call *call, key_table *table, const void *fields) {
  _Static_assert(2 * FIELD_BYTES <= sizeof table->signer, "a table has room for A");
  xeddsa_verify_input item = {0};
  copy_bytes(item.public_key, fields, sizeof item.public_key);
  extended *key = xeddsa_signers_vartime(call, &item, 1, NULL);
  if (!point_is_decoded(key)) return 0;
  point_write(call, table->signer, key, AFFINE);
  move_from_signer(key);
  return table_build(call, table, key);
}

static void montgomery_key_table(call *call, const montgomery_key_table_input *in MAYBE_UNUSED,
                                 montgomery_key_table_output *out) {
  wide_bytes_write(call, out->wide_bytes);
}

/* The check is cofactorless: R's bytes must be those of [s]B - [h]A. */
static void xeddsa_verify(call *call, const xeddsa_verify_input *in, xeddsa_verify_output *out) {
  equations e = equations_begin(call, xeddsa_signers_vartime(call, in, call->count, call->tables));
  uint8_t *negated = TAKE(&call->memory, uint8_t, call->count), encoded[ENCODED_BYTES];
  e.base = MONTGOMERY_BASE, e.negated = negated;
  for (size_t i = 0; i < call->count; i++) {
    refuse(&out[i].status, BAD_SIGNATURE);
    copy_bytes(encoded, in[i].signature + ENCODED_BYTES, ENCODED_BYTES);
    encoded[ENCODED_BYTES - 1] &= 0x7f;
    if (scalar_read(call, &e.u[i], encoded)) e.points[i].z = NUMBER_ZERO;
    if (!point_is_decoded(&e.points[i])) continue;
    point_encode(call, encoded, &e.points[i]);
    challenge_to_verify(call, &e.v[i], XEDDSA, in[i].signature, encoded, in[i].message, i);
    point_negate_if(&e.points[i], ~(uint64_t)0);
    negated[i] = !signer_sign(&in[i]);
  }
  if (!equations_drop_refused(call, &e)) return;
  extended *expected = signer_multiply_each_vartime(call, &e);
  normalize_each_vartime(call, expected, e.count);
  for (size_t i = 0; i < e.count; i++) {
    point_encode(call, encoded, &expected[i]);
    if (same_bytes_vartime(encoded, in[e.items[i]].signature, ENCODED_BYTES)) accept(&out[e.items[i]].status);
  }
}

/* A bad key gives some hash, and is refused when the signature is verified. */
static void xeddsa_challenge(call *call, const xeddsa_challenge_input *in, xeddsa_challenge_output *out) {
  xeddsa_verify_input item;
  copy_bytes(&item, in, sizeof item);
  uint8_t signer[ENCODED_BYTES];
  point_encode(call, signer, xeddsa_signers_vartime(call, &item, 1, NULL));
  hash h;
  challenge_begin(call, &h, XEDDSA, in->signature, signer);
  hash_suspend(call, &h, in->message, out->state, out->absorbed);
}
