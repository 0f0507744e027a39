/* EdDSA keys (RFC 8032): expanding secret ones, and checking public ones and points. */
#pragma once

#include "scheme/shared/edwards_sign.h"

/* The key's scalar over the cofactor. `digest` gets the seed's hash, whose second half is the prefix. */
static NEVER_INLINE number seed_quotient(call *call MAYBE_UNUSED, uint8_t digest[DIGEST_BYTES], const uint8_t *seed) {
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
    const number quotient = seed_quotient(call, digest, keys[i].secret_key);
    times_cofactor(&scalars[i], &quotient);
    number_encode(keys[i].key->scalar, &scalars[i]);
    copy_bytes(keys[i].key->prefix, digest + ENCODED_BYTES, ENCODED_BYTES);
  }
  extended *points = public_keys_each(call, scalars, count);
  for (size_t i = 0; i < count; i++) point_encode(call, keys[i].key->signer, &points[i]);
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

static void edwards_prepare_public(call *call, const edwards_prepare_public_input *in,
                                   edwards_prepare_public_output *out) {
  const extended *points = decode_each_vartime(call, KEYS_IN(in), call->count);
  for (size_t i = 0; i < call->count; i++) {
    if (is_public_key_vartime(&points[i])) number_to_bytes(out[i].x, FIELD_BYTES, &points[i].x);
    else refuse(&out[i].status, BAD_PUBLIC_KEY);
  }
}

static void edwards_decode(call *call, const edwards_decode_input *in, edwards_decode_output *out) {
  const extended *points = decode_each_vartime(call, in->bytes, sizeof *in, call->count);
  for (size_t i = 0; i < call->count; i++) {
    if (point_is_decoded(&points[i]) && is_admitted_vartime(call, &points[i]))
      point_write(call, out[i].point, &points[i], AFFINE);
    else refuse(&out[i].status, BAD_PUBLIC_KEY);
  }
}

static void edwards_check_point(call *call, const edwards_check_point_input *in, edwards_check_point_output *out) {
  for (size_t i = 0; i < call->count; i++) {
    extended p;
    point_read(call, &p, in[i].point, AFFINE);
    uint64_t canonical = ~(uint64_t)0;
    for (unsigned k = 0; k < 2; k++) {
      canonical &= coordinate_canonical_mask(number_from_bytes(in[i].point + k * FIELD_BYTES, FIELD_BYTES));
    }
    if (!canonical || !is_on_curve_vartime(&p) || !is_admitted_vartime(call, &p))
      refuse(&out[i].status, BAD_PUBLIC_KEY);
  }
}
