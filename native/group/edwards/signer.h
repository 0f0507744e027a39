/*
 * The signer's curve: the Edwards curve that is birational to the Montgomery curve, on which XEdDSA signs.
 * It is the family's Edwards curve, or else 4-isogenous to that, and the engines then work on the other side of the
 * map.
 */
#pragma once

#include "group/edwards/points.h"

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

/* The kernel is the Edwards curve's four points of small order, so no denominator vanishes on a point that is affine.
 */
static inline void move_to_signer(extended *p) { point_map(p, 1); }

/* sum <- sum + [times]p, on the signer's curve, whose law is complete. */
static inline void signer_add_times_vartime(extended *sum, const extended *p, unsigned times) {
  point total, addend;
  fe constant;
  point_load(&total, sum, 1);
  point_load(&addend, p, 1);
  fe_set(&constant, &SIGNER_CURVE[0]);
  while (times-- > 0) signer_add(&total, &addend, &constant);
  point_store(sum, 1, &total, 4);
}
#else
#define SIGNER_CURVE EDWARDS_CURVE
static inline void move_to_signer(extended *p) { (void)p; }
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
