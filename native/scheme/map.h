/* hash_to_curve and encode_to_curve (RFC 9380, section 3). */
#pragma once

#include "group/map.h"
#include "scheme/shared/uniform.h"

static NEVER_INLINE const group_point *curve_points(call *call, const uint8_t *records, enum input_kind kind) {
  const mapping to_curve = {map_each, MAP_ELEMENT_BYTES, has_flag(call, FLAG_SINGLE) ? 1 : 2};
  group_point *points = map_sums(call, to_curve, records, kind);
  map_finish_each(call, points, call->count);
  return points;
}

/* A Montgomery point is its u alone. */
static inline unsigned coordinates_wanted(const call *call) { return has_flag(call, FLAG_MONTGOMERY) ? 1 : AFFINE; }

static void points_hash(call *call, const points_hash_input *in, points_hash_output *out) {
  const group_point *points = curve_points(call, (const uint8_t *)in, MESSAGES);
  for (size_t i = 0; i < call->count; i++) point_write(call, out[i].point, &points[i], coordinates_wanted(call));
}

static void points_map(call *call, const points_map_input *in, points_map_output *out) {
  const group_point *points = curve_points(call, (const uint8_t *)in, UNIFORM_BYTES);
  for (size_t i = 0; i < call->count; i++) point_write(call, out[i].point, &points[i], coordinates_wanted(call));
}
