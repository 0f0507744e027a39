/* ECDH for Ed25519 and Ed448 keys, as X25519 and X448 on their Montgomery forms. */
#pragma once

#include "scheme/edwards_key.h"
#include "scheme/montgomery_key.h"

_Static_assert(EDWARDS_TOP_BIT == CLAMP_TOP_BIT, "both forms clamp alike");
_Static_assert(EDWARDS_COMPLETE, "a key's table is of the key itself");

/* Each result's x is the key's u, or 0 for a bad key. */
static NEVER_INLINE extended *montgomery_keys_vartime(call *call, const uint8_t *keys, size_t stride) {
  extended *points = decode_each_vartime(call, keys, stride, call->count);
  for (size_t i = 0; i < call->count; i++) {
    if (is_public_key_vartime(&points[i])) move_to_signer(&points[i]);
    else points[i] = IDENTITY;
    point_to_fraction(&points[i], &points[i]);
  }
  fraction_each(call, points, call->count);
  return points;
}

static void edwards_to_montgomery(call *call, const edwards_to_montgomery_input *in,
                                  edwards_to_montgomery_output *out) {
  const extended *points = montgomery_keys_vartime(call, KEYS_IN(in));
  for (size_t i = 0; i < call->count; i++) {
    number_to_bytes(out[i].u, FIELD_BYTES, &points[i].x);
    if (number_zero_mask(&points[i].x)) refuse(&out[i].status, BAD_PUBLIC_KEY);
  }
}

static void edwards_to_montgomery_secret(call *call, const edwards_to_montgomery_secret_input *in,
                                         edwards_to_montgomery_secret_output *out) {
  for (size_t i = 0; i < call->count; i++) {
    uint8_t digest[DIGEST_BYTES];
    number k = seed_quotient(call, digest, in[i].secret_key);
    NOT_UNROLLED for (unsigned bit = 0; bit < COFACTOR_BITS; bit++) number_add(&k, &k, &k);
    number_to_bytes(out[i].secret_key, FIELD_BYTES, &k);
  }
}

static void edwards_derive(call *call, const edwards_derive_input *in, edwards_derive_output *out) {
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    uint8_t digest[DIGEST_BYTES];
    scalars[i] = seed_quotient(call, digest, in[i].secret_key);
  }
  const extended *shared = call->tables ? table_u_each(call, scalars, 1)
                                        : ladder_each(call, montgomery_keys_vartime(call, KEYS_IN(in)), scalars, 1);
  for (size_t i = 0; i < call->count; i++) shared_secret_write(&out[i].status, out[i].shared, &shared[i].x);
}
