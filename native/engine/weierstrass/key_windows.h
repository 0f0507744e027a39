/*
 * Multiples of a public key from its wide table, on a named curve. In [u]G + [v]P the additions are dedicated, as in
 * wnaf.h. An exception makes ZZ and ZZZ zero, and every later step keeps that, so the sum has Z = 0.
 *
 * [k]P meets no exception. windows.h says why for one lane. In four, with n bands, the rows of the first two lanes are
 * the first 2n of a window table of P, and those of the last two are the same for [2^(2wn)]P, whose order is r too. A
 * lane's rows are likewise a table of their own, and are added from the lowest up. So each dedicated addition, in a
 * lane or between the two of a pair, adds [s]Q and [d 2^i]Q, where Q has order r, s and d are odd, and s is below 2^i
 * in size. Then s + d 2^i and s - d 2^i are odd, and below 2^(2wn) in size. That is less than r, as is asserted below,
 * so the two points are neither equal nor opposite. The pairs' addition is complete.
 */
#pragma once

#include "engine/weierstrass/windows.h"

#define HAS_PUBLIC_BASE (BATCH > 1)

#include "engine/shared/key_windows.h"

static NEVER_INLINE void window_sum_store(projective *out, running_sum *sum, const group *g) {
#if BATCH > 1
  _Static_assert(2 * SCAN_WIDTH * WINDOW_BANDS(LONGEST_ORDER_BITS, SCAN_WIDTH) < LONGEST_ORDER_BITS, "see above");
  fe coordinates;
  number values[BATCH];
  running_sum_of_lanes(&coordinates, sum, &g->k, g->f.data);
  fe_get(values, &coordinates, &g->f);
  copy_bytes(out, values, sizeof *out);
#else
  point p;
  running_sum_end(&p, sum, g->f.data);
  point_store(out, 1, &p, g);
#endif
}

uint32_t JOIN(ENGINE, key_windows_vartime)(const job *work) {
  const group *g = group_of(work);
  window_terms terms;
  running_sum sum;
  terms.count = 0;
  terms_append_vartime(&terms, entries_in(work->table), work->table->width, work->scalars, order_in(work), 0);
  base_terms_append_vartime(&terms, work->base_scalar, work);
  terms_sum_vartime(&sum, &terms, g);
  window_sum_store(work->out, &sum, g);
  return ENGINE_BIT;
}
