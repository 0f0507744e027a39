/*
 * Multiples of a public key from a wide table in four lanes. Each lane adds its quarter of one scalar's rows, and then
 * the lanes are added together. Every addition is unified, so by windows.h none meets an exception.
 */
#pragma once

/* Gives each lane the sum of all the lanes. */
static NEVER_INLINE void lanes_sum(point *p) {
  point partner;
  fe constant;
  conversion_load(&constant);
  UNROLLED for (unsigned round = 0; round < 2; round++) {
    NOT_UNROLLED for (unsigned k = 0; k < 4; k++) {
      UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) {
        const word limb = p->at[k].limb[i];
        partner.at[k].limb[i] = round == 0 ? SHUFFLE(limb, limb, 1, 0, 3, 2) : SHUFFLE(limb, limb, 2, 3, 0, 1);
      }
    }
    point_add(p, &partner, &constant);
  }
}

/* With the coordinates in the lanes of one element, a single conversion serves them all. */
static NEVER_INLINE void first_lane_store(extended *out, const point *p) {
  fe coordinates;
  UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) {
    coordinates.limb[i] = QUAD(p->at[0].limb[i][0], p->at[1].limb[i][0], p->at[2].limb[i][0], p->at[3].limb[i][0]);
  }
  fe_get(out->at, &coordinates);
}

uint32_t JOIN(ENGINE, key_windows)(const job *work) {
  const unsigned w = work->table->width, bands = WINDOW_BANDS(ORDER_BITS, w);
  window_digits digits;
  niels term;
  point sum;
  window_digits_of(&digits, work->scalars, &ORDER_MODULUS, w, BATCH * bands);
  point_from_entry(&sum, &term, band_read(&term, work->table, &digits, 0));
  NOT_UNROLLED for (unsigned band = 1; band < bands; band++) {
    point_add_signed_niels(&sum, &term, digit_mask(band_read(&term, work->table, &digits, band)));
  }
  lanes_sum(&sum);
  first_lane_store(work->out, &sum);
  return ENGINE_BIT;
}

uint32_t JOIN(ENGINE, key_windows_vartime)(const job *work) {
  static ALIGNED(64) window_entry bases[BASE_COUNT][WINDOW_POINTS(ORDER_BITS, PUBLIC_BASE_WIDTH)];
  static once built[BASE_COUNT];
  const unsigned base = base_index(work->base);
  if (once_begin(&built[base])) {
    windows_build(bases[base], work->base_table, PUBLIC_BASE_WIDTH, work->memory);
    once_end(&built[base]);
  }
  window_terms terms;
  terms.count = 0;
  terms_append_vartime(&terms, bases[base], PUBLIC_BASE_WIDTH, &work->scalars[1], &ORDER_MODULUS, 0);
  const unsigned was_even = key_terms_append_vartime(&terms, work);

  niels term;
  point sum;
  point_from_entry(&sum, &term, terms_take_vartime(&term, &terms, 0) & 1);
  NOT_UNROLLED for (unsigned first = BATCH; first < terms.count; first += BATCH) {
    point_add_signed_niels(&sum, &term, terms_take_vartime(&term, &terms, first));
  }
  lanes_sum(&sum);
  if (was_even) {
    /* The first lane of the first entry is the key itself. */
    entry_unpack(&term, (const window_entry *)work->table->entries);
    point_add_signed_niels(&sum, &term, digit_mask(SPLAT(!work->base_signs)));
  }
  first_lane_store(work->out, &sum);
  return ENGINE_BIT;
}
