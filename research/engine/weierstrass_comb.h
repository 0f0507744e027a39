/* The mLSB-set comb (Bos et al., algorithms 7 and 8), kept to be measured. Its additions must all be complete. */
#pragma once

#include "engine/shared/sign_aligned.h"
#include "engine/weierstrass/fixed_base.h"
#include "weierstrass_windows.h"

#define COMB_W 5
#define COMB_E 4
#define COMB_V(bits) ((unsigned)(bits) / (COMB_W * COMB_E) + 1) /* so that w d exceeds the bits of r */

/* Entry u of row j is 2^(e j) (1 + u_0 2^d + ... + u_(w-2) 2^((w-1) d)) G. */
static inline void comb_build(packed_row *rows, const job *work, const group *g) {
  const word *m = g->f.data;
  const unsigned v = COMB_V(g->curve->r.bits);
  point *powers = TAKE(work->memory, point, COMB_W * v), p;
  generator_load(&p, g);
  for (unsigned i = 0; i < COMB_W * v * COMB_E; i++) {
    if (i % COMB_E == 0) powers[i / COMB_E] = p;
    point_double_complete(&p, &g->k, m);
  }
  for (unsigned i = 0; i < v * ROW_ENTRIES; i++) {
    const unsigned j = i / ROW_ENTRIES, u = i % ROW_ENTRIES;
    p = powers[j];
    for (unsigned row = 1; row < COMB_W; row++) {
      if (u >> (row - 1) & 1) point_add_complete(&p, &powers[row * v + j], &g->k, m);
    }
    fe_invert_lanes(&p.at[2], 1, work->invert, g);
    for (unsigned k = 0; k < 2; k++) fe_multiply(&p.at[k], &p.at[k], &p.at[2], m);
    packed_write(&rows[j], u, p.at, 0);
  }
}

/* With algorithm 18 (for a = -3), or with the mixed additions of Renes et al. Leaves its sum homogeneous. */
static inline void comb(point *sum, const odd_scalars *k, int masked, const job *work, const group *g) {
  static packed_row tables[CURVE_SLOTS][COMB_V(LONGEST_ORDER_BITS)];
  static once built[CURVE_SLOTS];
  if (once_begin(&built[work->slot])) {
    comb_build(tables[work->slot], work, g);
    once_end(&built[work->slot]);
  }
  const word *m = g->f.data;
  const unsigned v = COMB_V(g->curve->r.bits), d = v * COMB_E;
  digit columns[COMB_V(LONGEST_ORDER_BITS) * COMB_E], carry = 0;
  align_signs(columns, d, &k->k, 0);
  for (unsigned row = 1; row < COMB_W; row++) carry = align_row(columns, d, row, &k->k, row * d, carry);

  for (unsigned i = COMB_E; i-- > 0;) {
    for (unsigned j = 0; j < v; j++) {
      const digit column = columns[COMB_E * j + i], negative = (column ^ k->flipped) & 1;
      affine entry;
      point addend;
      packed_read(entry.at, &tables[work->slot][j], column >> 1);
      if (i + 1 == COMB_E && j == 0) {
        point_from_entry(sum, &entry, negative, g);
      } else if (masked) {
        point_from_entry(&addend, &entry, negative, g);
        point_add_masked(sum, &addend, 1, g);
      } else {
        point_add_affine_complete(sum, &entry, &g->k, digit_mask(negative), m);
      }
    }
    if (i > 0 && masked) bos_double(sum, m);
    else if (i > 0) point_double_complete(sum, &g->k, m);
  }
  if (masked) point_to_homogeneous(sum, m);
}
