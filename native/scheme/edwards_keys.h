/* EdDSA keys (RFC 8032): expanding secret ones, checking public ones, and signing. */
#pragma once

#include "scheme/sign.h"

/* The key's scalar over the cofactor. `digest` gets the seed's hash, whose second half is the prefix. */
static NEVER_INLINE number seed_quotient(uint8_t digest[DIGEST_BYTES], const uint8_t *seed) {
  hash h;
  hash_begin(&h, &SCHEME_HASH);
  hash_add(&h, seed, ENCODED_BYTES);
  hash_end(&h, digest);
  return clamped_quotient(digest, EDWARDS_TOP_BIT);
}

static NEVER_INLINE extended *eddsa_expand(call *call, const expansion *keys, size_t count) {
  number *scalars = TAKE(&call->memory, number, count);
  for (size_t i = 0; i < count; i++) {
    uint8_t digest[DIGEST_BYTES];
    const number quotient = seed_quotient(digest, keys[i].secret_key);
    times_cofactor(&scalars[i], &quotient);
    number_encode(keys[i].key->scalar, &scalars[i]);
    copy_bytes(keys[i].key->prefix, digest + ENCODED_BYTES, ENCODED_BYTES);
  }
  extended *points = base_multiply_each(call, EDWARDS_BASE, scalars, count);
  normalize_each(call, points, count);
  for (size_t i = 0; i < count; i++) point_encode(keys[i].key->signer, &points[i]);
  return points;
}

static void edwards_public_key(call *call, const edwards_public_key_input *in, edwards_public_key_output *out) {
  expansion *keys = TAKE(&call->memory, expansion, call->count);
  for (size_t i = 0; i < call->count; i++)
    keys[i] = (expansion){in[i].secret_key, TAKE(&call->memory, expanded_key, 1)};
  eddsa_expand(call, keys, call->count);
  for (size_t i = 0; i < call->count; i++) copy_bytes(out[i].public_key, keys[i].key->signer, ENCODED_BYTES);
}

static void edwards_prepare_secret(call *call, const edwards_prepare_secret_input *in,
                                   edwards_prepare_secret_output *out) {
  expansion *keys = TAKE(&call->memory, expansion, call->count);
  for (size_t i = 0; i < call->count; i++) keys[i] = (expansion){in[i].secret_key, (expanded_key *)out[i].expanded};
  eddsa_expand(call, keys, call->count);
  for (size_t i = 0; i < call->count; i++) copy_bytes(out[i].public_key, keys[i].key->signer, ENCODED_BYTES);
}

static void edwards_sign(call *call, const edwards_sign_input *in, edwards_sign_output *out) {
  signing *items = TAKE(&call->memory, signing, call->count);
  for (size_t i = 0; i < call->count; i++) {
    const expanded_key *key = in[i].prepared[0] ? (const expanded_key *)in[i].expanded : NULL;
    items[i] = (signing){in[i].secret_key, key, NULL, in[i].message, out[i].signature, &out[i].status};
  }
  sign_each(call, items, eddsa_expand);
}

/* An encoded point, and its x if that is already known. */
typedef struct {
  const uint8_t *bytes, *x;
} encoded_point;

#define PUBLIC_KEY_IN(record) ((encoded_point){(record)->public_key, (record)->prepared[0] ? (record)->x : NULL})

/* As decode_each_vartime, but only points with no known x pay for a square root. There is room for one point more. */
static NEVER_INLINE extended *open_each_vartime(call *call, const encoded_point *encoded, size_t count, int lenient) {
  extended *points = TAKE(&call->memory, extended, count + 1);
  size_t unknown = 0;
  for (size_t i = 0; i < count; i++) {
    if (!encoded[i].x) decode_begin(&points[unknown++], encoded[i].bytes);
  }
  const size_t mark = call->memory.used;
  const extended *decoded = decode_each_vartime(call, EDWARDS_CURVE, points, unknown, lenient);
  for (size_t i = 0; i < count; i++) {
    if (encoded[i].x) {
      points[i].x = coordinate_from_bytes(encoded[i].x);
      points[i].y = coordinate_from_bytes(encoded[i].bytes);
      point_complete(&points[i]);
    } else {
      points[i] = *decoded++;
    }
  }
  call->memory.used = mark;
  return points;
}

static inline int is_public_key_vartime(const extended *p) {
  return point_is_decoded(p) && !has_small_order_vartime(p);
}

static void edwards_prepare_public(call *call, const edwards_prepare_public_input *in,
                                   edwards_prepare_public_output *out) {
  encoded_point *keys = TAKE(&call->memory, encoded_point, call->count);
  for (size_t i = 0; i < call->count; i++) keys[i] = (encoded_point){in[i].public_key, NULL};
  const extended *points = open_each_vartime(call, keys, call->count, 0);
  for (size_t i = 0; i < call->count; i++) {
    if (is_public_key_vartime(&points[i])) number_to_bytes(out[i].x, FIELD_BYTES, &points[i].x);
    else out[i].status = STATUS_BAD_PUBLIC_KEY;
  }
}
