/*
 * Variable-base multiplication by windowed GLV-SAC with signed sub-scalars (Faz-Hernandez, Longa and Sanchez,
 * algorithm 2 and sections 3.2 and 3.3), on y^2 = x^3 + b with Q = phi(P) = (beta x, y). It is kept to be measured.
 *
 * [u]P + [v]Q is the identity only if u^2 - uv + v^2 = 0 mod r, so only if u = v = 0 or one of them is at least
 * sqrt(r/3) in size. Until the last pair of columns, every sum and difference that an addition forms has an odd u, and
 * both are below 2^(GLV_BITS - 2) + 8, which the generator checks is less than that. The rest is complete.
 */
#pragma once

#include "engine/shared/sign_aligned.h"
#include "engine/shared/table.h"
#include "engine/weierstrass/multiples.h"
#include "field/glv.h"

#define GLV_COLUMNS ((GLV_BITS + 3) / 2 * 2)
#define GLV_ENTRIES 8
#define GLV_STEPS 10

typedef struct {
  affine path[GLV_STEPS], table[GLV_ENTRIES];
  fe ratios[GLV_STEPS];
  digit columns[GLV_COLUMNS];
} glv_room;

/* Walks from P through every entry, adding P, Q or -Q at each step. */
static inline void glv_table(glv_room *room, isomorphism *curve, const affine *base, const group *g) {
  static const number beta = GLV_BETA;
  enum { P, Q, MINUS_Q, NONE = GLV_ENTRIES };
  static const struct {
    uint8_t addend, entry;
  } steps[GLV_STEPS] = {{MINUS_Q, 0}, {Q, 1}, {Q, 2},       {Q, 3},       {P, NONE},
                        {Q, NONE},    {P, 7}, {MINUS_Q, 6}, {MINUS_Q, 5}, {MINUS_Q, 4}};
  affine image = *base;
  fe z;
  fe_set(&z, &beta, &g->f);
  fe_multiply(&image.at[0], &image.at[0], &z, g->f.data);

  point p;
  point_from_affine(&p, base->at, g);
  NOT_UNROLLED for (unsigned i = 0; i < GLV_STEPS; i++) {
    const word negative = SPLAT(0) - SPLAT(steps[i].addend == MINUS_Q);
    point_add_affine(&p, steps[i].addend == P ? base : &image, negative, g->f.data);
    copy_bytes(room->path[i].at, p.at, sizeof room->path[i].at);
    room->ratios[i] = p.at[3];
  }
  z = g->one;
  table_share_z(room->path, room->ratios, GLV_STEPS, &z, g);
  isomorphism_set(curve, &z, g);
  NOT_UNROLLED for (unsigned i = 0; i < GLV_STEPS; i++) {
    if (steps[i].entry != NONE) room->table[steps[i].entry] = room->path[i];
  }
}

static NEVER_INLINE void glv_sac(point *sum, glv_room *room, const number *scalars, size_t count, const group *g) {
  const word *m = g->f.data;
  const affine base = {{sum->at[0], sum->at[1]}};
  isomorphism curve;
  glv_table(room, &curve, &base, g);

  lane_scalars k[GLV_DIMENSION];
  NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
    number parts[GLV_DIMENSION];
    glv_decompose(parts, &scalars[item_in_lane(item, count)]);
    for (unsigned j = 0; j < GLV_DIMENSION; j++) lane_scalar_set(&k[j], item, &parts[j]);
  }
  glv_sac_recode(room->columns, GLV_COLUMNS, k, GLV_DIMENSION);

  NOT_UNROLLED for (unsigned place = GLV_COLUMNS / 2; place-- > 0;) {
    const digit upper = room->columns[2 * place + 1], negative = upper & 1;
    affine entry;
    table_read(&entry, room->table, sizeof entry, GLV_ENTRIES, glv_sac_index(upper, room->columns[2 * place]));
    if (place + 1 == GLV_COLUMNS / 2) {
      point_from_entry(sum, &entry, negative, g);
    } else if (place > 0) {
      point_double(sum, m);
      point_double_add(sum, &entry, digit_mask(negative), m);
    } else {
      point last;
      point_from_entry(&last, &entry, negative, g);
      point_double_times(sum, 2, &curve.a, g);
      point_add_last(sum, &last, &curve, g);
    }
  }

  /* The recoding made an even first part odd by adding one. */
  point less = *sum;
  const word odd = digit_mask(scalar_bit(&k[0], 0));
  point_add_affine_complete(&less, &base, &g->k, ~SPLAT(0), m);
  NOT_UNROLLED for (unsigned i = 0; i < 3; i++) fe_select(&sum->at[i], &sum->at[i], &less.at[i], odd, m);
}
