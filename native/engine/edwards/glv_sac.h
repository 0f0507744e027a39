/*
 * Variable-base multiplication by four-dimensional GLV-SAC: Faz-Hernandez, Longa and Sanchez, algorithms 2 and 3.
 *
 * The point has order r. The table is built with dedicated additions, which fail only on equal points: each adds one
 * image of P to a sum of others, and no two such are equal, since no vector of the lattice is that short. The sums in
 * the main loop depend on the secret and can be equal, so those additions are unified, which costs no more and has no
 * exception in the subgroup.
 */
#pragma once

#include "engine/edwards/points.h"
#include "engine/shared/sign_aligned.h"
#include "engine/shared/table.h"

#define GLV_COLUMNS (GLV_BITS + 2)
#define GLV_ENTRIES (1 << (GLV_DIMENSION - 1))

/* Entry u is the first of `rows` images, plus the others that u's bits pick. */
static inline void glv_table(cached *table, unsigned rows, const extended *images, size_t stride, size_t count) {
  fe constant;
  point sums[GLV_ENTRIES / 2], p;
  conversion_load(&constant);
  point_load(&sums[0], images, count);
  point_to_cached(&table[0], &sums[0], &constant);
  NOT_UNROLLED for (unsigned row = 1, known = 1; row < rows; row++, known *= 2) {
    dedicated image;
    point_load(&p, images + row * stride, count);
    point_to_dedicated(&image, &p);
    NOT_UNROLLED for (unsigned u = 0; u < known; u++) {
      p = sums[u];
      point_add_dedicated(&p, &image);
      point_to_cached(&table[known + u], &p, &constant);
      if (row + 1 < rows) sums[known + u] = p;
    }
  }
}

/* With more than one partition (section 3.2), each has its own small table and sign-aligner, and its own additions. */
static ALWAYS_INLINE void glv_sac(const job *work, size_t first, unsigned partitions) {
  const unsigned rows = GLV_DIMENSION / partitions, entries = 1u << (rows - 1);
  const size_t count = work->count - first;
  cached table[GLV_ENTRIES], entry;
  digit columns[partitions][GLV_COLUMNS];
  lane_scalars k[GLV_DIMENSION];
  NOT_UNROLLED for (unsigned j = 0; j < GLV_DIMENSION; j++) {
    lane_scalars_load(&k[j], work->scalars + j * work->stride + first, count);
  }
  for (unsigned c = 0; c < partitions; c++) {
    glv_table(table + c * entries, rows, work->points + c * rows * work->stride + first, work->stride, count);
    glv_sac_recode(columns[c], GLV_COLUMNS, k + c * rows, rows);
  }

  point sum;
  point_load(&sum, &IDENTITY, 1);
  NOT_UNROLLED for (unsigned i = GLV_COLUMNS; i-- > 0;) {
    for (unsigned c = 0; c < partitions; c++) {
      table_read(&entry, table + c * entries, sizeof(cached), entries, columns[c][i] >> 1);
      const word negative = digit_mask(columns[c][i] & 1);
      if (i > 0 && c + 1 == partitions) point_add_signed_cached_xyz(&sum, &entry, negative);
      else point_add_signed_cached(&sum, &entry, negative);
    }
    if (i > 0) point_double(&sum);
  }

  /* The recoding made an even sign-aligner odd by adding one. */
  for (unsigned c = 0; c < partitions; c++) {
    point less = sum;
    point_add_signed_cached(&less, &table[c * entries], ~SPLAT(0));
    const word odd = digit_mask(scalar_bit(&k[c * rows], 0));
    NOT_UNROLLED for (unsigned j = 0; j < COUNT_OF(sum.at); j++) fe_select(&sum.at[j], &sum.at[j], &less.at[j], odd);
  }
  point_store(work->out + first, count, &sum, 4);
}

uint32_t JOIN(ENGINE, multiply)(const job *work) {
  for (size_t i = 0; i < work->count; i += BATCH) glv_sac(work, i, 1);
  return ENGINE_BIT;
}
