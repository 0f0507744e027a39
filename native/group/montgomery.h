/*
 * What an Edwards family gives the protocols of its Montgomery curve, whose points are known by their u. The
 * conventions are those of group/group.h.
 *
 * The signer's curve is the Edwards curve that is birational to the Montgomery curve, on which XEdDSA signs. It is the
 * family's Edwards curve, or else 4-isogenous to that, and the engines then work on the other side of the map.
 */
#pragma once

#include "group/group.h"

#if SIGNER_IS_ISOGENOUS
static const number SIGNER_CURVE[2] = SIGNER_COEFFICIENTS;

static NEVER_INLINE void point_map(extended *p, int to_signer) {
  static const number constants[] = {ISOGENY_DUAL_CONSTANT, ISOGENY_CONSTANT};
  point image;
  fe constant;
  point_load(&image, p, 1);
  fe_set(&constant, &constants[to_signer]);
  if (to_signer) point_to_signer(&image, &constant);
  else point_from_signer(&image, &constant);
  point_store(p, 1, &image, 4);
}

/*
 * These take a point to the signer's curve and back, which together multiplies it by 4. The kernel is the Edwards
 * curve's four points of small order, so no denominator vanishes on a point that is affine.
 */
static inline void move_to_signer(extended *p) { point_map(p, 1); }
static inline void move_from_signer(extended *p) { point_map(p, 0); }

/*
 * Does double_multiply_each_vartime on the signer's curve, exactly, whatever the order of P. [4q]P is the image of [q]
 * times P's image, and the rest of v is added on this side, where the law is complete. P's image has order r or 2r, and
 * the map back drops that 2. No sum in that group is at infinity, and the window's proof holds for it as for its part
 * of order r.
 */
static inline extended *signer_multiply_each_vartime(call *call, const equations *e) {
  equations images = *e;
  images.points = TAKE(&call->memory, extended, e->count);
  images.v = TAKE(&call->memory, number, e->count);
  for (size_t i = 0; i < e->count; i++) {
    images.points[i] = e->points[i];
    move_from_signer(&images.points[i]);
    images.v[i] = number_shifted_right(&e->v[i], 2);
  }
  extended *sums = double_multiply_each_vartime(call, &images);
  fe constant;
  fe_set(&constant, &SIGNER_CURVE[0]);
  for (size_t i = 0; i < e->count; i++) {
    point total, addend;
    move_to_signer(&sums[i]);
    point_load(&total, &sums[i], 1);
    point_load(&addend, &e->points[i], 1);
    for (unsigned times = e->v[i].word[0] & 3; times > 0; times--) signer_add(&total, &addend, &constant);
    point_store(&sums[i], 1, &total, 4);
  }
  return sums;
}
#else
#define SIGNER_CURVE EDWARDS_CURVE
#define move_to_signer(p) (void)(p)
#define move_from_signer(p) (void)(p)
#define signer_multiply_each_vartime double_multiply_each_vartime
#endif

/* (x : y) <- u = (1 + y)/(1 - y) on Curve25519 and (y + 1)/(y - 1) on the others, for a point of the signer's curve. */
static NEVER_INLINE void point_to_fraction(extended *out, const extended *p) {
  fe y, z, result;
  fe_set(&y, &p->y);
  fe_set(&z, &p->z);
  fe_add(&result, &z, &y);
  fe_get(&out->x, &result);
  if (SCHEMES_25519) fe_subtract(&result, &z, &y);
  else fe_subtract(&result, &y, &z);
  fe_get(&out->y, &result);
}

/* (x : y) <- y, for the point with this u. Both maps are nearly their own inverses. */
static inline void u_to_fraction(extended *out, number u) {
  if (SCHEMES_25519) {
    point_to_fraction(out, &(extended){.y = NUMBER_ONE, .z = u});
    *out = (extended){.x = out->y, .y = out->x};
  } else {
    point_to_fraction(out, &(extended){.y = u, .z = NUMBER_ONE});
  }
}

/* Gives the point of the signer's curve with each y, and the sign that is in x. Its z is 0 if there is none. */
static inline extended *signer_decompress_each_vartime(call *call, const extended *begun, size_t count) {
  return decompress_each_vartime(call, SIGNER_CURVE, begun, count, 0);
}

#if HAS_MONTGOMERY
/* Says whether the point with this u has small order, on the curve or on its twist. */
static inline int u_has_small_order_vartime(number u) {
  static const number small_order_u[] = SMALL_ORDER_U;
  coordinate_reduce_once(&u);
  return is_listed_vartime(&u, small_order_u, COUNT_OF(small_order_u));
}

/* Gives each item's (x : y), the u of [2^doublings k]P, where P has u = x and k is below 2^bits. The identity has y =
 * 0. */
static inline extended *ladder_fraction_each(call *call, const extended *points, const number *scalars, unsigned bits,
                                             unsigned doublings) {
  const job work = {.points = points, .scalars = scalars, .count = call->count, .bits = bits, .doublings = doublings};
  return run_each(call, ladder_engines, work);
}
#endif
