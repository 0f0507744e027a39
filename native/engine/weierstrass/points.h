/* A curve as an engine holds it, points to and from numbers, and the steps that the methods share. */
#pragma once

#include "engine/shared/digits.h"
#include "engine/weierstrass/elements.h"
#include "engine/weierstrass/job.h"

typedef struct {
  field f;
  coefficients k;
  fe one;
  const curve *curve;
} group;

static NEVER_INLINE void group_init(group *g, const curve *c) {
  fe *b = &g->k.at[1];
  g->curve = c;
  field_init(&g->f, &c->p);
  fe_set(&g->one, &NUMBER_ONE, &g->f);
  fe_set(&g->k.at[0], &c->a, &g->f);
  fe_set(b, &c->b, &g->f);
  if (!A_IS_MINUS_THREE) {
    fe twice;
    fe_add(&twice, b, b, g->f.data);
    fe_add(b, b, &twice, g->f.data);
  }
}

static NEVER_INLINE void coordinates_load(fe *out, unsigned coordinates, const projective *from, size_t count,
                                          const group *g) {
  NOT_UNROLLED for (unsigned k = 0; k < coordinates; k++) {
    NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++)
        fe_set_lane(&out[k], item, &from[item_in_lane(item, count)].at[k]);
    fe_enter(&out[k], &g->f);
  }
}

/* With Z = 1, and ready to be doubled. */
static NEVER_INLINE void point_from_affine(point *p, const fe *xy, const group *g) {
  *p = (point){{xy[0], xy[1], g->one, g->k.at[0]}};
}

static inline void point_load(point *p, const projective *from, size_t count, const group *g) {
  affine q;
  coordinates_load(q.at, 2, from, count, g);
  point_from_affine(p, q.at, g);
}

static inline void generator_load(point *p, const group *g) {
  point_load(p, &(projective){.x = g->curve->x, .y = g->curve->y}, 1, g);
}

/* `p` is homogeneous. */
static NEVER_INLINE void point_store(projective *to, size_t count, const point *p, const group *g) {
  NOT_UNROLLED for (unsigned k = 0; k < 3; k++) {
    number values[BATCH];
    fe_get(values, &p->at[k], &g->f);
    for (size_t item = 0; item < smaller(count, BATCH); item++) to[item].at[k] = values[item];
  }
}

static NEVER_INLINE void fe_negate_if(fe *a, digit negative, const group *g) {
  fe opposite;
  fe_negate(&opposite, a, g->f.data);
  fe_select(a, &opposite, a, digit_mask(negative), g->f.data);
}

/* Sets T for a doubling, on the isomorphic curve with this `a`. */
static inline void point_prepare(point *p MAYBE_UNUSED, const fe *a MAYBE_UNUSED, const group *g MAYBE_UNUSED) {
#if !A_IS_ZERO
  point_ready(p, a, g->f.data);
#endif
}

/* At least once. */
static inline void point_double_times(point *p, unsigned times, const fe *a, const group *g) {
  point_prepare(p, a, g);
#if A_IS_ZERO
  NOT_UNROLLED for (; times > 1; times--) point_double(p, g->f.data);
#else
  NOT_UNROLLED for (; times > 1; times--) point_double_ready(p, g->f.data);
#endif
  point_double(p, g->f.data);
}
