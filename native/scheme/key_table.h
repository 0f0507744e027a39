/*
 * The table of a key that is prepared with `precompute`: the key's affine pair, then the entries of field/comb_digits.h
 * and last the point itself, each as the three numbers of a `niels`. Any engine can read it.
 */
#pragma once

#include "field/comb_digits.h"
#include "scheme/base_point.h"

#define KEY_ENTRIES_BYTES ((KEY_TABLE_POINTS + 1) * 3 * sizeof(number))
#define KEY_TABLE_BYTES (2 * FIELD_BYTES + KEY_ENTRIES_BYTES)
_Static_assert(KEY_TABLE_BYTES == sizeof(((edwards_key_table_output *)0)->table), "the ABI's table is this one");

static inline int has_key_table(const call *call) { return call->table_length == KEY_TABLE_BYTES; }

/* The addition law must have no exception among the multiples of `power`. */
static NEVER_INLINE void key_entries_build(call *call, uint8_t *out, extended power) {
  const comb_shape shape = comb_shape_of(ORDER_BITS, KEY_COMB_TEETH);
  const size_t mark = call->memory.used;
  extended *sums = TAKE(&call->memory, extended, KEY_TABLE_POINTS + 1);
  sums[KEY_TABLE_POINTS] = power;
  for (unsigned t = 0; t < shape.teeth; t++) {
    for (extended *table = sums; table < sums + KEY_TABLE_POINTS; table += shape.entries) {
      const unsigned known = 1u << t, is_top = t + 1 == shape.teeth;
      extended minus = power;
      point_negate_if(&minus, ~(uint64_t)0);
      if (t == 0) table[0] = IDENTITY;
      for (unsigned u = 0; u < known; u++) {
        if (!is_top) {
          table[known + u] = table[u];
          point_accumulate(&table[known + u], 0, &power);
        }
        point_accumulate(&table[u], 0, is_top ? &power : &minus);
      }
      point_accumulate(&power, shape.rounds, NULL);
    }
  }
  make_affine_public(call, sums, KEY_TABLE_POINTS + 1);

  fe given, one;
  conversion_load(&given);
  fe_set(&one, &NUMBER_ONE);
  niels entry;
  for (size_t i = 0; i < 3 * (KEY_TABLE_POINTS + 1); i++) {
    number value;
    if (i % 3 == 0) niels_load(&entry, &sums[i / 3], 1, &given);
    fe_multiply(&entry.at[i % 3], &entry.at[i % 3], &one); /* from a factor to a reduced element */
    fe_get(&value, &entry.at[i % 3]);
    copy_bytes(out + i * sizeof value, &value, sizeof value);
  }
  call->memory.used = mark;
}

/* [u]B + [v]P, or minus the second, where P is the point of the request's table. */
static NEVER_INLINE void key_sum_vartime(call *call, extended *out, unsigned base, const number *u, const number *v,
                                         unsigned minus) {
  static uint8_t tables[BASE_COUNT][KEY_ENTRIES_BYTES];
  static once built[BASE_COUNT];
  base = base_index(base);
  if (once_begin(&built[base])) {
    key_entries_build(call, tables[base], BASE_POINTS[base]);
    once_end(&built[base]);
  }
  const number scalars[] = {*v, *u};
  run_all(call, key_comb_vartime_choices,
          (job){.out = out,
                .scalars = scalars,
                .count = 1,
                .base_signs = minus,
                .key_tables = {call->table + 2 * FIELD_BYTES, tables[base]}});
}
