/* group/group.h on a Weierstrass curve. In the ABI's bytes, Y = 0 marks the identity. */
#pragma once

#include "group/weierstrass/encoding.h"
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
