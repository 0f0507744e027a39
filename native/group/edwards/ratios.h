/* Steps on secret field elements that have one square root of a fraction in their middle. The roots run in lanes. */
#pragma once

#include "group/edwards/points.h"

static NEVER_INLINE uint64_t fe_zero_mask(const fe *a) {
  number value;
  fe_get(&value, a);
  return number_zero_mask(&value);
}

static NEVER_INLINE uint64_t fe_equal_mask(const fe *a, const fe *b) {
  fe difference;
  fe_subtract(&difference, a, b);
  return fe_zero_mask(&difference);
}

/* The RFCs call an element negative if it is odd. */
static NEVER_INLINE uint64_t fe_negative_mask(const fe *a) {
  number value;
  fe_get(&value, a);
  return mask_from_bit(coordinate_sign(&value));
}

static NEVER_INLINE void fe_replace_if(fe *a, uint64_t mask, const fe *other) { fe_select(a, other, a, (word)mask); }

static NEVER_INLINE void fe_negate_if(fe *a, uint64_t mask) {
  fe opposite;
  fe_negate(&opposite, a);
  fe_replace_if(a, mask, &opposite);
}

static NEVER_INLINE void fe_make_absolute(fe *a) { fe_negate_if(a, fe_negative_mask(a)); }

static NEVER_INLINE void fe_times_number(fe *out, const fe *a, const number *b) {
  fe factor;
  fe_set(&factor, b);
  fe_multiply(out, a, &factor);
}

/* The point (e/g, h/f). */
static NEVER_INLINE void point_from_fractions(extended *p, const fe *e, const fe *g, const fe *h, const fe *f) {
  const fe *factors[4][2] = {{e, f}, {h, g}, {g, f}, {e, h}};
  for (unsigned k = 0; k < 4; k++) {
    fe product;
    fe_multiply(&product, factors[k][0], factors[k][1]);
    fe_get(&p->at[k], &product);
  }
}

/* A step's first half sets u and v, and keeps what its second half needs. */
typedef struct {
  fe u, v, root, kept[3];
} ratio;

typedef void first_half(ratio *r, const extended *p, const fe *one);
typedef void second_half(extended *p, ratio *r, uint64_t is_square, const fe *one);

#if PRIME_MOD_8 == 5
static const number SQRT_MINUS_ONE = ROOT_OF_MINUS_ONE;
#endif

/*
 * RFC 9496's SQRT_RATIO_M1, from the engine's power of uv. The root is not negative. It is that of u/v, or if that is
 * no square, that of u/v times sqrt(-1) (p = 5 mod 8) or times -1 (p = 3 mod 4). Where v is zero, so is the root.
 */
static NEVER_INLINE uint64_t ratio_finish(ratio *r, const number *power) {
  fe check;
  fe_times_number(&r->root, &r->u, power);
  fe_square(&check, &r->root);
  fe_multiply(&check, &check, &r->v);
  uint64_t is_square = fe_equal_mask(&check, &r->u);
#if PRIME_MOD_8 == 5
  /* The check is u times a fourth root of unity. If that is -1 or -i, the root lacks a factor of i. */
  fe other;
  fe_negate(&check, &check);
  fe_times_number(&other, &r->u, &SQRT_MINUS_ONE);
  const uint64_t flipped = fe_equal_mask(&check, &r->u), flipped_by_i = fe_equal_mask(&check, &other);
  fe_times_number(&other, &r->root, &SQRT_MINUS_ONE);
  fe_replace_if(&r->root, flipped | flipped_by_i, &other);
  is_square |= flipped;
#endif
  fe_make_absolute(&r->root);
  return is_square;
}

/* So many steps wait for their roots at once. It fills any engine's lanes, and bounds the memory. */
#define WAITING_STEPS 64

/* Runs a step on each point, in place. Each step says which coordinates it reads and writes. */
static NEVER_INLINE void step_each(call *call, extended *points, size_t count, first_half *begin, second_half *end) {
  ratio *ratios = TAKE(&call->memory, ratio, smaller(count, WAITING_STEPS));
  extended *products = TAKE(&call->memory, extended, smaller(count, WAITING_STEPS));
  fe one, product;
  fe_set(&one, &NUMBER_ONE);
  for (size_t first = 0; first < count; first += WAITING_STEPS) {
    const size_t waiting = smaller(count - first, WAITING_STEPS);
    for (size_t i = 0; i < waiting; i++) {
      ratios[i].u = one;
      begin(&ratios[i], &points[first + i], &one);
      fe_multiply(&product, &ratios[i].u, &ratios[i].v);
      fe_get(&products[i].x, &product);
    }
    const extended *powers = run_each(call, inverse_root_engines, (job){.points = products, .count = waiting});
    for (size_t i = 0; i < waiting; i++)
      end(&points[first + i], &ratios[i], ratio_finish(&ratios[i], &powers[i].x), &one);
  }
}
