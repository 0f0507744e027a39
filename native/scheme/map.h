/* hash_to_curve and encode_to_curve (RFC 9380, section 3). */
#pragma once

#include "group/map.h"
#include "scheme/shared/uniform.h"

static void points_hash(call *call, const points_hash_input *in, points_hash_output *out) {
  const mapping to_curve = {map_each, MAP_ELEMENT_BYTES, has_flag(call, FLAG_SINGLE) ? 1 : 2};
  group_point *points = map_sums(call, to_curve, (const uint8_t *)in, MESSAGES);
  map_finish_each(call, points, call->count);
  /* A Montgomery point is its u alone. */
  const unsigned coordinates = has_flag(call, FLAG_MONTGOMERY) ? 1 : AFFINE;
  for (size_t i = 0; i < call->count; i++) point_write(call, out[i].point, &points[i], coordinates);
}
