/* The operations of ristretto255 and decaf448 (RFC 9496). */
#pragma once

#include "group/ristretto.h"
#include "scheme/shared/uniform.h"

static NEVER_INLINE extended *derived_elements(call *call, const uint8_t *records, enum input_kind kind) {
  return map_sums(call, (mapping){derive_each, FIELD_BYTES, 2}, records, kind);
}

static void ristretto_hash(call *call, const ristretto_hash_input *in, ristretto_hash_output *out) {
  extended *points = derived_elements(call, (const uint8_t *)in, MESSAGES);
  normalize_each(call, points, call->count);
  for (size_t i = 0; i < call->count; i++) point_write(call, out[i].point, &points[i], AFFINE);
}

static void ristretto_map(call *call, const ristretto_map_input *in, ristretto_map_output *out) {
  const extended *points = derived_elements(call, (const uint8_t *)in, UNIFORM_BYTES);
  for (size_t i = 0; i < call->count; i++) point_write(call, out[i].point, &points[i], PROJECTIVE);
}

static void ristretto_decode(call *call, const ristretto_decode_input *in, ristretto_decode_output *out) {
  extended *points = TAKE(&call->memory, extended, call->count);
  for (size_t i = 0; i < call->count; i++) points[i].x = coordinate_from_bytes(in[i].bytes);
  elements_decode_each(call, points, call->count);
  for (size_t i = 0; i < call->count; i++) {
    const number s = number_from_bytes(in[i].bytes, FIELD_BYTES);
    const uint64_t valid = points[i].z.word[0] & coordinate_canonical_mask(s) & ~mask_from_bit(coordinate_sign(&s));
    for (unsigned k = 0; k < AFFINE; k++) number_select(&points[i].at[k], valid, &points[i].at[k], &NUMBER_ZERO);
    point_write(call, out[i].point, &points[i], AFFINE);
    declassify(&out[i].status, ~valid, BAD_PUBLIC_KEY, "the caller is told that bytes encode no element");
  }
}

static void ristretto_encode(call *call, const ristretto_encode_input *in, ristretto_encode_output *out) {
  extended *points = TAKE(&call->memory, extended, call->count);
  for (size_t i = 0; i < call->count; i++) point_read(call, &points[i], in[i].point, PROJECTIVE);
  elements_encode_each(call, points, call->count);
  for (size_t i = 0; i < call->count; i++) point_write(call, out[i].bytes, &points[i], 1);
}

static void ristretto_equal(call *call, const ristretto_equal_input *in, ristretto_equal_output *out) {
  for (size_t i = 0; i < call->count; i++) {
    extended p, q;
    for (unsigned k = 0; k < AFFINE; k++) {
      p.at[k] = coordinate_from_bytes(in[i].left + k * FIELD_BYTES);
      q.at[k] = coordinate_from_bytes(in[i].point + k * FIELD_BYTES);
    }
    out[i].equal[0] = (uint8_t)(elements_equal_mask(&p, &q) & 1);
  }
}
