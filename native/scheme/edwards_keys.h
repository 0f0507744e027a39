/* Ed25519 keys (RFC 8032): expanding secret ones, checking public ones, signing, and ECDH through X25519. */
#pragma once

#include "scheme/montgomery.h"

static NEVER_INLINE void hash_seed(uint8_t digest[SHA512_BYTES], const uint8_t *seed) {
  hash h;
  hash_begin(&h, &SHA512);
  hash_add(&h, seed, FIELD_BYTES);
  hash_end(&h, digest);
}

static inline number montgomery_scalar(const uint8_t *seed) {
  uint8_t digest[SHA512_BYTES];
  hash_seed(digest, seed);
  return clamp(digest);
}

static NEVER_INLINE extended *eddsa_expand(call *call, const expansion *keys, size_t count) {
  number *scalars = TAKE(&call->memory, number, count);
  for (size_t i = 0; i < count; i++) {
    uint8_t digest[SHA512_BYTES];
    hash_seed(digest, keys[i].secret_key);
    clamp_and_reduce(&scalars[i], digest);
    number_to_bytes(keys[i].key->scalar, FIELD_BYTES, &scalars[i]);
    copy_bytes(keys[i].key->prefix, digest + FIELD_BYTES, FIELD_BYTES);
  }
  extended *points = base_multiply_each(call, scalars, count);
  normalize_each(call, points, count);
  for (size_t i = 0; i < count; i++) point_encode(keys[i].key->signer, &points[i]);
  return points;
}

static void edwards_public_key(call *call, const edwards_public_key_input *in, edwards_public_key_output *out) {
  expansion *keys = TAKE(&call->memory, expansion, call->count);
  for (size_t i = 0; i < call->count; i++)
    keys[i] = (expansion){in[i].secret_key, TAKE(&call->memory, expanded_key, 1)};
  eddsa_expand(call, keys, call->count);
  for (size_t i = 0; i < call->count; i++) copy_bytes(out[i].public_key, keys[i].key->signer, FIELD_BYTES);
}

static void edwards_prepare_secret(call *call, const edwards_prepare_secret_input *in,
                                   edwards_prepare_secret_output *out) {
  expansion *keys = TAKE(&call->memory, expansion, call->count);
  for (size_t i = 0; i < call->count; i++) keys[i] = (expansion){in[i].secret_key, (expanded_key *)out[i].expanded};
  eddsa_expand(call, keys, call->count);
  for (size_t i = 0; i < call->count; i++) copy_bytes(out[i].public_key, keys[i].key->signer, FIELD_BYTES);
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

/* As decode_each_vartime, but only points with no known x pay for a square root. */
static NEVER_INLINE extended *open_each_vartime(call *call, const encoded_point *encoded, size_t count, int lenient) {
  extended *points = TAKE(&call->memory, extended, count);
  size_t unknown = 0;
  for (size_t i = 0; i < count; i++) {
    if (!encoded[i].x) decode_begin(&points[unknown++], encoded[i].bytes);
  }
  const size_t mark = call->memory.used;
  const extended *decoded = decode_each_vartime(call, points, unknown, lenient);
  for (size_t i = 0; i < count; i++) {
    if (encoded[i].x) {
      decode_begin(&points[i], encoded[i].bytes);
      points[i].x = u_from_bytes(encoded[i].x);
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

/* Each result's x is the key's u, or 0 for a bad key. */
static NEVER_INLINE extended *montgomery_keys_vartime(call *call, const encoded_point *keys) {
  extended *points = open_each_vartime(call, keys, call->count, 0);
  for (size_t i = 0; i < call->count; i++) {
    point_to_fraction(&points[i], is_public_key_vartime(&points[i]) ? &points[i] : &IDENTITY);
  }
  fraction_each(call, points, call->count);
  return points;
}

static void edwards_to_montgomery(call *call, const edwards_to_montgomery_input *in,
                                  edwards_to_montgomery_output *out) {
  encoded_point *keys = TAKE(&call->memory, encoded_point, call->count);
  for (size_t i = 0; i < call->count; i++) keys[i] = PUBLIC_KEY_IN(&in[i]);
  const extended *points = montgomery_keys_vartime(call, keys);
  for (size_t i = 0; i < call->count; i++) {
    number_to_bytes(out[i].u, FIELD_BYTES, &points[i].x);
    if (number_zero_mask(&points[i].x)) out[i].status = STATUS_BAD_PUBLIC_KEY;
  }
}

static void edwards_to_montgomery_secret(call *call, const edwards_to_montgomery_secret_input *in,
                                         edwards_to_montgomery_secret_output *out) {
  for (size_t i = 0; i < call->count; i++) {
    const number k = montgomery_scalar(in[i].secret_key);
    number_to_bytes(out[i].secret_key, FIELD_BYTES, &k);
  }
}

static void edwards_derive(call *call, const edwards_derive_input *in, edwards_derive_output *out) {
  encoded_point *keys = TAKE(&call->memory, encoded_point, call->count);
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    keys[i] = PUBLIC_KEY_IN(&in[i]);
    scalars[i] = montgomery_scalar(in[i].secret_key);
  }
  const extended *shared = ladder_each(call, montgomery_keys_vartime(call, keys), scalars, 1);
  for (size_t i = 0; i < call->count; i++) out[i].status = shared_secret_write(out[i].shared, &shared[i].x);
}
