/* group/group.h on an Edwards curve. */
#pragma once

#include "group/edwards/encoding.h"
#include "group/edwards/multiples.h"

enum { AFFINE = 2, PROJECTIVE = 4 }; /* how many coordinates */

static NEVER_INLINE void point_read(call *call MAYBE_UNUSED, extended *p, const uint8_t *bytes, unsigned count) {
  point_from_affine_bytes(p, bytes);
  if (count == AFFINE) return;
  const number z = coordinate_from_bytes(bytes + 2 * FIELD_BYTES), t = coordinate_from_bytes(bytes + 3 * FIELD_BYTES);
  const uint64_t is_affine = number_zero_mask(&z);
  number_select(&p->z, is_affine, &p->z, &z);
  number_select(&p->t, is_affine, &p->t, &t);
}

static NEVER_INLINE void point_write(call *call MAYBE_UNUSED, uint8_t *bytes, const extended *p, unsigned count) {
  for (unsigned k = 0; k < count; k++) number_to_bytes(bytes + k * FIELD_BYTES, FIELD_BYTES, &p->at[k]);
  /* A multiple of the identity has come out as (0, 0). No other point of odd order has y = 0. */
  if (!EDWARDS_COMPLETE) bytes[FIELD_BYTES] |= (uint8_t)(number_zero_mask(&p->y) & 1);
}

static inline void term_prepare(call *call MAYBE_UNUSED, extended *p MAYBE_UNUSED, number *k MAYBE_UNUSED) {}

static inline void negate_each(call *call MAYBE_UNUSED, extended *points, size_t count) {
  for (size_t i = 0; i < count; i++) point_negate_if(&points[i], ~(uint64_t)0);
}

static inline void add_each(call *call MAYBE_UNUSED, extended *sums, const extended *addends, size_t count) {
  for (size_t i = 0; i < count; i++) point_accumulate(&sums[i], 0, &addends[i]);
}

static inline extended *base_multiply_each(call *call, const number *scalars, size_t count) {
  return comb_multiply_each(call, EDWARDS_BASE, scalars, count);
}
