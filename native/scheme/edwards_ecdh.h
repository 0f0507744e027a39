/*
 * ECDH on the Edwards curve itself: the y of [s/h]([h]P). Decoding validates P, and [h]P is then of order r, as the
 * dedicated additions and the endomorphisms need (Bos et al., algorithm 3). ted127's twist is weak, so neither step
 * is ever skipped: a prepared key saves only the square root, and a table is of a point that has passed them.
 */
#pragma once

#include "scheme/edwards_key.h"

static inline extended *shared_by_tables(call *call, const edwards_derive_input *in) {
  number *scalars = TAKE(&call->memory, number, call->count);
  uint8_t digest[DIGEST_BYTES];
  for (size_t i = 0; i < call->count; i++) scalars[i] = seed_quotient(call, digest, in[i].secret_key);
  return table_multiply_each(call, scalars, EDWARDS_COMPLETE);
}

static inline extended *shared_by_points(call *call, const edwards_derive_input *in, edwards_derive_output *out) {
  extended *points = decode_each_vartime(call, KEYS_IN(in), call->count);
  number *scalars = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    uint8_t digest[DIGEST_BYTES];
    if (is_public_key_vartime(&points[i])) {
      clear_cofactor(&points[i]);
      scalars[i] = seed_quotient(call, digest, in[i].secret_key);
    } else {
      refuse(&out[i].status, BAD_PUBLIC_KEY);
      points[i] = BASE_POINTS[EDWARDS_BASE];
      scalars[i] = NUMBER_ONE;
    }
  }
  return multiply_each(call, points, scalars, call->count);
}

static void edwards_derive(call *call, const edwards_derive_input *in, edwards_derive_output *out) {
  extended *shared = call->tables ? shared_by_tables(call, in) : shared_by_points(call, in, out);
  for (size_t i = 0; i < call->count; i++) shared[i].x = shared[i].y, shared[i].y = shared[i].z;
  fraction_each(call, shared, call->count);
  for (size_t i = 0; i < call->count; i++) number_encode(out[i].shared, &shared[i].x);
}
