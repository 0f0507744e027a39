/* group/group.h on a Weierstrass curve. In the ABI's bytes, Y = 0 marks the identity. */
#pragma once

#include "group/weierstrass/encoding.h"
#include "group/weierstrass/key_table.h"
#include "group/weierstrass/sums.h"

enum { AFFINE = 2, PROJECTIVE = 3 }; /* how many coordinates */

/* Coordinates that are not below p read as zero, so any bytes are safe. */
static NEVER_INLINE void point_read(call *call, projective *p, const uint8_t *bytes, unsigned count) {
  p->z = NUMBER_ZERO;
  for (unsigned k = 0; k < count; k++) {
    number_read(&p->at[k], bytes + k * call->curve->field_bytes, call->curve->field_bytes);
    number_zero_unless_below(&p->at[k], prime_of(call));
  }
  const uint64_t identity = number_zero_mask(&p->y);
  p->y.word[0] |= identity & 1;
  p->z.word[0] |= number_zero_mask(&p->z) & ~identity & 1;
}

static NEVER_INLINE void point_write(call *call, uint8_t *bytes, const projective *p, unsigned count) {
  const uint64_t identity = number_zero_mask(&p->z);
  for (unsigned k = 0; k < count; k++)
    number_write(bytes + k * call->curve->field_bytes, call->curve->field_bytes, &p->at[k], identity);
}

/* A multiple of the identity becomes zero times the generator. */
static NEVER_INLINE void term_prepare(call *call, projective *p, number *k) {
  const uint64_t identity = number_zero_mask(&p->z);
  const projective generator = generator_of(call);
  for (unsigned i = 0; i < 3; i++) number_select(&p->at[i], identity, &generator.at[i], &p->at[i]);
  number_select(k, identity, &NUMBER_ZERO, k);
}

static inline void negate_each(call *call, projective *points, size_t count) {
  for (size_t i = 0; i < count; i++) modular_negate_if(&points[i].y, ~(uint64_t)0, &call->curve->p);
}

static inline int is_identity_vartime(const projective *p) { return number_zero_mask(&p->z) != 0; }

/* Lanes cannot share a wNAF's additions, so they take the constant-time methods. */
static NEVER_INLINE projective *double_multiply_each_vartime(call *call, const equations *e) {
  const projective *points = e->points;
  const number *u = e->u, *v = e->v;
  const size_t count = e->count;
  const engine_option *widest = choose(call, call->family->multiply, count);
  const size_t remainder = count % widest->lanes;
  const int apart = widest->lanes == 1 || call->tables || !call->family->verifies_in_lanes;
  const size_t in_lanes = apart ? 0 : remainder >= widest->least ? count : count - remainder;
  projective *sums = TAKE(&call->memory, projective, count);
  if (in_lanes > 0) {
    const size_t mark = call->memory.used;
    copy_bytes(sums, multiply_each(call, points, v, in_lanes), in_lanes * sizeof *sums);
    call->memory.used = mark;
    add_each(call, sums, base_multiply_each(call, u, in_lanes), in_lanes);
    call->memory.used = mark;
  }
  for (size_t i = in_lanes; i < count; i++) {
    if (call->tables && try_table_sum_vartime(call, &sums[i], call->tables[e->items[i]], &u[i], &v[i])) continue;
    if (call->curve->named) short_sum_vartime(call, &sums[i], &points[i], &v[i], 1, &u[i]);
    else
      short_sum_vartime(call, &sums[i], (projective[]){points[i], generator_of(call)}, (number[]){v[i], u[i]}, 2, NULL);
  }
  return sums;
}

static inline int sum_vanishes_vartime(call *call, projective *points, const number *scalars, size_t count) {
  projective sum;
  points[count] = generator_of(call);
  if (!try_buckets_vartime(call, &sum, points, scalars, count + 1) || !is_identity_vartime(&sum)) return 0;
  call->engines |= BUCKETS_BIT;
  return 1;
}
