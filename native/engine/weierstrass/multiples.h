/*
 * Tables of multiples that share one Z, for no inversion. Their entries are affine on an isomorphic curve, where a
 * method can use mixed additions throughout and multiply its Z by the table's at the end.
 */
#pragma once

#include "engine/weierstrass/points.h"

#define ELEMENT fe
#define element_multiply fe_multiply
#include "field/batch_inverse.h"

typedef struct {
  fe z, a; /* the table's Z, and aZ^4 */
} isomorphism;

static NEVER_INLINE void isomorphism_set(isomorphism *to, const fe *z, const group *g) {
  point p;
  p.at[2] = p.at[3] = to->z = *z;
  point_prepare(&p, &g->k.at[0], g);
  to->a = p.at[3];
}

/* From the isomorphic curve to homogeneous coordinates on the curve itself. */
static NEVER_INLINE void point_return(point *p, const isomorphism *from, const group *g) {
  fe_multiply(&p->at[2], &p->at[2], &from->z, g->f.data);
  point_to_homogeneous(p, g->f.data);
}

/*
 * P, 3P, 5P, ..., each with the ratio of its Z to the one before (Bos et al., algorithm 4). `p` is ready to be doubled.
 * Each step adds 2P to an odd multiple, so there is no exception if P's order is a prime above 2 count + 1.
 */
static NEVER_INLINE void odd_multiples(affine *table, fe *ratios, unsigned count, const point *p, const group *g) {
  chain c;
  NOT_UNROLLED for (unsigned i = 0; i < count; i++) {
    if (i == 0) chain_begin(&c, p, g->f.data);
    else chain_next(&c, g->f.data);
    copy_bytes(table[i].at, c.at, sizeof table[i].at);
    ratios[i] = c.at[4];
  }
}

static NEVER_INLINE void multiply_by_all(fe *product, const fe *factors, unsigned count, const group *g) {
  NOT_UNROLLED for (unsigned i = 0; i < count; i++) fe_multiply(product, product, &factors[i], g->f.data);
}

/* Gives every entry the last one's Z, times `scale`. Multiplies `scale` by all the ratios. */
static NEVER_INLINE void table_share_z(affine *table, const fe *ratios, unsigned count, fe *scale, const group *g) {
  NOT_UNROLLED for (unsigned i = count; i-- > 0;) {
    affine_rescale(&table[i], scale, g->f.data);
    fe_multiply(scale, scale, &ratios[i], g->f.data);
  }
}

/* Inverts the first `count` lanes, and copies the last of those to the others. Returns a mask, set if the first is 0.
 */
static NEVER_INLINE uint64_t fe_invert_lanes(fe *a, unsigned count, modular_inversion *invert, const group *g) {
  number values[BATCH];
  fe_get(values, a, &g->f);
  NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
    if (item < count) invert(&values[item], &values[item], &g->curve->p);
    fe_set_lane(a, item, &values[item_in_lane(item, count)]);
  }
  fe_enter(a, &g->f);
  return number_zero_mask(values);
}

/* The same for one public element, which is in every lane afterwards. */
static inline uint64_t fe_invert_vartime(fe *a, const job *work, const group *g) {
  return fe_invert_lanes(a, 1, work->invert_vartime, g);
}

#define IS_AVX2_BATCH (BATCH == 4 && BLOCK_BYTES == 32)

/* Compilers would call memcpy, whose narrower stores then stall AVX2's loads. */
static ALWAYS_INLINE void fe_copy(fe *out, const fe *from) {
#if IS_AVX2_BATCH
  UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) out->limb[i] = from->limb[i];
#else
  *out = *from;
#endif
}

/* Inverts every lane, none of which may be 0. AVX2's four share one inversion, by Montgomery's trick. */
static inline void fe_invert_together(fe *a, modular_inversion *invert, const group *g) {
#if IS_AVX2_BATCH
  fe partner, other_pair;
  UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) partner.limb[i] = SHUFFLE(a->limb[i], a->limb[i], 1, 0, 3, 2);
  fe_multiply(a, a, &partner, g->f.data);
  UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) other_pair.limb[i] = SHUFFLE(a->limb[i], a->limb[i], 2, 3, 0, 1);
  fe_multiply(a, a, &other_pair, g->f.data);
  fe_invert_lanes(a, 1, invert, g);
  fe_multiply(a, a, &other_pair, g->f.data);
  fe_multiply(a, a, &partner, g->f.data);
#else
  fe_invert_lanes(a, BATCH, invert, g);
#endif
}

/* The odd multiples of a public point, affine on the curve itself. */
static NEVER_INLINE void affine_multiples(affine *table, fe *ratios, unsigned count, point *p, const job *work,
                                          const group *g) {
  fe scale = p->at[2];
  point_prepare(p, &g->k.at[0], g);
  odd_multiples(table, ratios, count, p, g);
  multiply_by_all(&scale, ratios, count, g);
  fe_invert_vartime(&scale, work, g);
  table_share_z(table, ratios, count, &scale, g);
}

static NEVER_INLINE void point_from_entry(point *p, const affine *entry, digit negative, const group *g) {
  point_from_affine(p, entry->at, g);
  fe_negate_if(&p->at[1], negative, g);
}

/* sum <- the entry, or its opposite if `negative` is 1. */
static ALWAYS_INLINE void running_sum_begin(running_sum *sum, const affine *entry, digit negative, const group *g) {
  *sum = (running_sum){{entry->at[0], entry->at[1], g->one, g->one}};
  fe_negate_if(&sum->at[1], negative, g);
}

/* Adds by complete formulas, and leaves both points homogeneous on the curve itself. */
static inline void point_add_last(point *sum, point *addend, const isomorphism *from, const group *g) {
  point_return(addend, from, g);
  point_return(sum, from, g);
  point_add_complete(sum, addend, &g->k, g->f.data);
}
