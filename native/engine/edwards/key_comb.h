/*
 * Multiples of a public key from its comb: [u]B + [v]P by two combs that share their few doublings, and [k]P for a
 * secret k. Every addition is unified, and group/edwards/key_table.h admits only points among whose multiples that law
 * has no exception.
 */
#pragma once

#include "engine/edwards/points.h"
#include "engine/shared/comb_scan.h"

_Static_assert(BATCH == 1, "each item has a table of its own");

static NEVER_INLINE void comb_entry_load(niels *entry, const number values[3]) {
#if ENGINE_QUAD
  /* The third lane is 2Z = 1 for a = -1, and x + y for a = 1. */
  number third = NUMBER_ONE;
  if (EDWARDS_A > 0) number_reduce_with_carry(&third, number_add(&third, &values[0], &values[1]), &FIELD_MODULUS);
  UNROLLED for (unsigned lane = 0; lane < 4; lane++)
      fe_set_lane(entry->at, lane, lane == 2 ? &third : &values[smaller(lane, 2)]);
#else
  for (unsigned k = 0; k < 3; k++) fe_set_lane(&entry->at[k], 0, &values[k]);
#endif
  for (unsigned k = 0; FE_MONTGOMERY_BITS && k < COUNT_OF(entry->at); k++) {
    fe_enter(&entry->at[k]);
    fe_to_factor(&entry->at[k], &entry->at[k]);
  }
}

/* `column` is twice the entry's index, plus 1 to subtract it. */
static NEVER_INLINE void point_add_column_vartime(point *sum, const number *table, unsigned column) {
  niels entry;
  comb_entry_load(&entry, table + column / 2 * 3);
  if (column & 1) point_subtract_niels(sum, &entry);
  else point_add_niels(sum, &entry);
}

uint32_t JOIN(ENGINE, key_comb_vartime)(const job *work) {
  const comb_shape shape = comb_shape_of(ORDER_BITS, KEY_COMB_TEETH);
  const number *combs[] = {(const number *)work->table->entries, work->base_comb};
  point sum;
  point_load(&sum, &IDENTITY, 1);
  for (unsigned round = shape.rounds; round-- > 0;) {
    NOT_UNROLLED for (unsigned step = 0; step < 2 * COMB_TABLES; step++) {
      const unsigned i = step % 2, column = comb_column(&work->scalars[i], shape, step / 2, round);
      point_add_column_vartime(&sum, combs[i] + step / 2 * shape.entries * 3, column ^ (work->base_signs >> i & 1));
    }
    if (round > 0) point_double(&sum);
  }
  /* The comb made an even scalar odd by adding one. r - k would not do: the key may have a part of small order. */
  for (unsigned i = 0; i < 2; i++) {
    if (work->scalars[i].word[0] % 2 == 0)
      point_add_column_vartime(&sum, combs[i], 2 * KEY_TABLE_POINTS + (~work->base_signs >> i & 1));
  }
  point_store(work->out, 1, &sum, 4);
  return ENGINE_BIT;
}

uint32_t JOIN(ENGINE, key_comb)(const job *work) {
  const comb_shape shape = comb_shape_of(ORDER_BITS, KEY_COMB_TEETH);
  ALIGNED(64) number values[3], k;
  const unsigned flipped = scalar_make_odd(&k, work->scalars, &ORDER_MODULUS);
  point sum;
  niels entry;
  point_load(&sum, &IDENTITY, 1);
  NOT_UNROLLED for (unsigned step = COMB_TABLES * shape.rounds; step-- > 0;) {
    const unsigned table = step % COMB_TABLES, column = comb_column(&k, shape, table, step / COMB_TABLES) ^ flipped;
    comb_scan(values, 3, (const number *)work->table->entries + table * shape.entries * 3, shape.entries, column / 2);
    comb_entry_load(&entry, values);
    point_add_signed_niels(&sum, &entry, digit_mask(column & 1));
    if (table == 0 && step > 0) point_double(&sum);
  }
  point_store(work->out, 1, &sum, 4);
  return ENGINE_BIT;
}
