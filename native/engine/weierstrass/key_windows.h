/*
 * Multiples of a public key from its wide table, on a named curve. windows.h says why [k]P meets no exception. In
 * [u]G + [v]P the additions are dedicated, as in wnaf.h, and an exception leaves Z = 0.
 */
#pragma once

#include "engine/weierstrass/windows.h"
/* This needs the form's entries. */
#include "engine/shared/key_windows.h"

uint32_t JOIN(ENGINE, key_windows_table)(const job *work) {
  const unsigned w = key_width_choose(work, (unsigned)work->curve->r.bits);
  if (w == 0) return ENGINE_BIT;
  group g;
  point p;
  group_init(&g, work->curve);
  point_load(&p, work->points, 1, &g);
  windows_build((window_entry *)work->table->entries, &p, w, work, &g);
  return ENGINE_BIT;
}

#if BATCH > 1
#include "engine/weierstrass/key_windows_in_lanes.h"
#else
#include "engine/weierstrass/window_base.h"

uint32_t JOIN(ENGINE, key_windows)(const job *work) {
  group g;
  group_init(&g, work->curve);
  windows_multiply(work->out, (const window_entry *)work->table->entries, work->table->width, work->scalars, &g);
  return ENGINE_BIT;
}

uint32_t JOIN(ENGINE, key_windows_vartime)(const job *work) {
  const modulus *r = &work->curve->r;
  window_terms terms;
  terms.count = 0;
  terms_append_vartime(&terms, (const window_entry *)work->table->entries, work->table->width, work->scalars, r, 0);
  const base_windows *base = base_windows_of(work);
  const group *g = &base->g;
  point p;
  terms_append_vartime(&terms, base->table, BASE_WIDTH, work->base_scalar, r, 0);

  running_sum sum = {{terms.entry[0]->at[0], terms.entry[0]->at[1], g->one, g->one}};
  fe_negate_if(&sum.at[1], terms.negative[0], g);
  NOT_UNROLLED for (unsigned i = 1; i < terms.count; i++)
      running_sum_add(&sum, term_take_vartime(&terms, i), digit_mask(terms.negative[i]), g->f.data);
  running_sum_end(&p, &sum, g->f.data);
  point_store(work->out, 1, &p, g);
  return ENGINE_BIT;
}
#endif
