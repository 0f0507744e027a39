/* The group ristretto255 or decaf448 (RFC 9496), whose elements are Edwards points. Each function is constant time. */
#pragma once

#include "group/group.h"

#if SCHEMES_25519
#include "group/edwards/ristretto255.h"
#else
#include "group/edwards/decaf448.h"
#endif

/* Takes s in x, and gives x and y. The first word of z becomes a mask, set if s encodes an element. */
#define elements_decode_each(call, points, count) step_each(call, points, count, decode_first, decode_second)

/* Takes projective points, and gives s in x. */
#define elements_encode_each(call, points, count) step_each(call, points, count, encode_first, encode_second)

/* Gives the RFC's MAP of each t, which is FIELD_BYTES of any value. */
static NEVER_INLINE extended *derive_each(call *call, const uint8_t *elements, size_t count) {
  extended *points = TAKE(&call->memory, extended, count);
  for (size_t i = 0; i < count; i++) points[i].x = coordinate_from_bytes(elements + i * FIELD_BYTES);
  step_each(call, points, count, derive_first, derive_second);
  return points;
}

static NEVER_INLINE uint64_t same_product_mask(const number *a, const number *b, const number *c, const number *d) {
  number left, right;
  number_multiply(&left, a, b);
  number_multiply(&right, c, d);
  return number_equal_mask(&left, &right);
}

/* Returns a mask, set if two points stand for one element. It reads only their X and Y. */
static inline uint64_t elements_equal_mask(const extended *p, const extended *q) {
  const uint64_t equal = same_product_mask(&p->x, &q->y, &p->y, &q->x);
  return SCHEMES_25519 ? equal | same_product_mask(&p->y, &q->y, &p->x, &q->x) : equal;
}
