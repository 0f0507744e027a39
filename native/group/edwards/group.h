/* group/group.h on an Edwards curve. */
#pragma once

#include "group/edwards/encoding.h"
#include "group/edwards/key_table.h"
#include "group/edwards/multiples.h"

enum { AFFINE = 2, PROJECTIVE = 4 }; /* how many coordinates */

static NEVER_INLINE void point_read(call *call MAYBE_UNUSED, extended *p, const uint8_t *bytes, unsigned count) {
  for (unsigned k = 0; k < AFFINE; k++) p->at[k] = coordinate_from_bytes(bytes + k * FIELD_BYTES);
  point_complete(p);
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

/* Lanes cannot share a wNAF's additions, so they take the constant-time methods. */
static inline extended *double_multiply_each_vartime(call *call, const equations *e) {
  if (VERIFIES_IN_LANES && !call->tables && choose(call, multiply_engines, e->count)->lanes > 1) {
    extended *sums = comb_multiply_each(call, e->base, e->u, e->count);
    add_each(call, sums, multiply_each(call, e->points, e->v, e->count), e->count);
    return sums;
  }
  extended *sums = TAKE(&call->memory, extended, e->count);
  for (size_t i = 0; i < e->count; i++) {
    const size_t item = e->items[i];
    if (call->tables)
      table_sum_vartime(call, &sums[i], call->tables[item], e->base, &e->u[i], &e->v[i], e->negated[item]);
    else short_sum_vartime(call, &sums[i], &e->points[i], &e->v[i], 1, e->base, &e->u[i]);
  }
  return sums;
}

static inline int is_small_vartime(extended *p) {
  if (EDWARDS_COMPLETE) clear_cofactor(p);
  return is_identity_vartime(p);
}

static inline int sum_vanishes_vartime(call *call, extended *points, const number *scalars, size_t count) {
  extended sum;
  points[count] = BASE_POINTS[EDWARDS_BASE];
  if (!EDWARDS_COMPLETE) make_affine_public(call, points, count);
  sum_vartime(call, &sum, points, scalars, count + 1);
  return is_small_vartime(&sum);
}
