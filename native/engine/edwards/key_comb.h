/* [u]B + [v]P for a public key with a table, by two combs that share their few doublings. */
#pragma once

#include "engine/edwards/points.h"
#include "field/comb_digits.h"

_Static_assert(BATCH == 1, "the entries are read at public indexes, one point at a time");

/* `column` is twice the entry's index, plus 1 to subtract it. */
static NEVER_INLINE void point_add_entry(point *sum, const uint8_t *table, unsigned column) {
  number values[3];
  niels entry;
  copy_bytes(values, table + column / 2 * sizeof values, sizeof values);
#if ENGINE_QUAD
  /* The third lane is 2Z = 1 for a = -1, and x + y for a = 1. */
  number third = NUMBER_ONE;
  if (EDWARDS_A > 0) number_reduce_with_carry(&third, number_add(&third, &values[0], &values[1]), &FIELD_MODULUS);
  UNROLLED for (unsigned lane = 0; lane < 4; lane++)
      fe_set_lane(entry.at, lane, lane == 2 ? &third : &values[smaller(lane, 2)]);
#else
  for (unsigned k = 0; k < 3; k++) fe_set_lane(&entry.at[k], 0, &values[k]);
#endif
  for (unsigned k = 0; FE_MONTGOMERY_BITS && k < COUNT_OF(entry.at); k++) {
    fe_enter(&entry.at[k]);
    fe_to_factor(&entry.at[k], &entry.at[k]);
  }
  if (column & 1) point_subtract_niels(sum, &entry);
  else point_add_niels(sum, &entry);
}

uint32_t JOIN(ENGINE, key_comb_vartime)(const job *work) {
  const comb_shape shape = comb_shape_of(ORDER_BITS, KEY_COMB_TEETH);
  point sum;
  point_load(&sum, &IDENTITY, 1);
  for (unsigned round = shape.rounds; round-- > 0;) {
    NOT_UNROLLED for (unsigned step = 0; step < 2 * COMB_TABLES; step++) {
      const unsigned i = step % 2, column = comb_column_vartime(&work->scalars[i], shape, step / 2, round);
      point_add_entry(&sum, work->key_tables[i], column ^ (work->base_signs >> i & 1));
    }
    if (round > 0) point_double(&sum);
  }
  /* The comb made an even scalar odd by adding one. r - k would not do: the key may have a part of small order. */
  for (unsigned i = 0; i < 2; i++) {
    if (work->scalars[i].word[0] % 2 == 0)
      point_add_entry(&sum, work->key_tables[i], 2 * KEY_TABLE_POINTS + (~work->base_signs >> i & 1));
  }
  point_store(work->out, 1, &sum, 4);
  return ENGINE_BIT;
}
