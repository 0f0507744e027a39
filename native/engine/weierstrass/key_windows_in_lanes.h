/*
 * Multiples of a public key from a wide table in four lanes. Each lane adds its quarter of one scalar's rows, from the
 * lowest up, and then the lanes are added together.
 *
 * [k]P meets no exception. With n bands, the rows of the first two lanes are the first 2n of a window table of P, and
 * those of the last two are the same for [2^(2wn)]P, whose order is r too. A lane's rows are likewise a table of their
 * own. So each dedicated addition, in a lane or between the two of a pair, adds [s]Q and [d 2^i]Q, where Q has order r,
 * s and d are odd, and s is below 2^i in size. Then s + d 2^i and s - d 2^i are odd, and below 2^(2wn) in size. That is
 * less than r, as is asserted below, so the two points are neither equal nor opposite. The pairs' addition is complete.
 *
 * In [u]G + [v]P, an exception makes ZZ and ZZZ zero. Every later step keeps that, and the sum is (0 : 0 : 0).
 */
#pragma once

_Static_assert(2 * SCAN_WIDTH * WINDOW_BANDS(LONGEST_ORDER_BITS, SCAN_WIDTH) < LONGEST_ORDER_BITS, "see above");

/* Gives the job's named curve as this engine holds it. The first call sets it up. */
static inline const group *group_of(const job *work) {
  static group groups[CURVE_SLOTS];
  static once ready[CURVE_SLOTS];
  if (once_begin(&ready[work->slot])) {
    group_init(&groups[work->slot], work->curve);
    once_end(&ready[work->slot]);
  }
  return &groups[work->slot];
}

static NEVER_INLINE void running_sum_begin(running_sum *sum, const affine *term, word negative, const group *g) {
  sum->at[0] = term->at[0], sum->at[2] = sum->at[3] = g->one;
  fe_negate(&sum->at[1], &term->at[1], g->f.data);
  fe_select(&sum->at[1], &sum->at[1], &term->at[1], negative, g->f.data);
}

/* out <- the sum of the lanes of `sum`. */
static NEVER_INLINE void lanes_sum(projective *out, const running_sum *sum, const group *g) {
  fe coordinates;
  number values[BATCH];
  running_sum_of_lanes(&coordinates, sum, &g->k, g->f.data);
  fe_get(values, &coordinates, &g->f);
  copy_bytes(out, values, sizeof *out);
}

uint32_t JOIN(ENGINE, key_windows)(const job *work) {
  const group *g = group_of(work);
  const unsigned w = work->table->width, bands = WINDOW_BANDS(g->curve->r.bits, w);
  window_digits digits;
  affine term;
  running_sum sum;
  window_digits_of(&digits, work->scalars, &g->curve->r, w, BATCH * bands);
  running_sum_begin(&sum, &term, digit_mask(band_read(&term, work->table, &digits, 0)), g);
  NOT_UNROLLED for (unsigned band = 1; band < bands; band++) {
    running_sum_add(&sum, &term, digit_mask(band_read(&term, work->table, &digits, band)), g->f.data);
  }
  lanes_sum(work->out, &sum, g);
  return ENGINE_BIT;
}

uint32_t JOIN(ENGINE, key_windows_vartime)(const job *work) {
  static ALIGNED(64) window_entry bases[CURVE_SLOTS][WINDOW_POINTS(LONGEST_ORDER_BITS, PUBLIC_BASE_WIDTH)];
  static once built[CURVE_SLOTS];
  const group *g = group_of(work);
  const modulus *r = &g->curve->r;
  if (once_begin(&built[work->slot])) {
    point p;
    generator_load(&p, g);
    windows_build(bases[work->slot], &p, PUBLIC_BASE_WIDTH, work, g);
    once_end(&built[work->slot]);
  }
  window_terms terms;
  terms.count = 0;
  terms_append_vartime(&terms, (const window_entry *)work->table->entries, work->table->width, work->scalars, r, 0);
  terms_append_vartime(&terms, bases[work->slot], PUBLIC_BASE_WIDTH, work->base_scalar, r, 0);

  affine term;
  running_sum sum;
  running_sum_begin(&sum, &term, terms_take_vartime(&term, &terms, 0), g);
  NOT_UNROLLED for (unsigned first = BATCH; first < terms.count; first += BATCH) {
    running_sum_add(&sum, &term, terms_take_vartime(&term, &terms, first), g->f.data);
  }
  lanes_sum(work->out, &sum, g);
  return ENGINE_BIT;
}
