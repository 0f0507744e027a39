/*
 * The table of a key that is prepared with `precompute`: the key's affine pair, then the entries of field/comb_digits.h
 * and last the point itself, each as the three numbers of a `niels`. Any engine can read it.
 */
#pragma once

#include "group/edwards/base_point.h"

typedef extended comb_point;
typedef call comb_context;
#define comb_tooth(plus, minus, call) ((void)(call), *(minus) = *(plus), point_negate_if(minus, ~(uint64_t)0))
#define comb_add(sum, addend, call) point_accumulate(sum, 0, addend)
#define comb_double(power, times, call) point_accumulate(power, times, NULL)
#include "engine/shared/key_comb_sums.h"

#define KEY_ENTRIES_BYTES ((KEY_TABLE_POINTS + 1) * 3 * sizeof(number))
#define KEY_TABLE_BYTES (2 * FIELD_BYTES + KEY_ENTRIES_BYTES)
_Static_assert(KEY_TABLE_BYTES == sizeof(((edwards_key_table_output *)0)->table), "the ABI's table is this one");

static inline int has_key_table(const call *call) { return call->table_length == KEY_TABLE_BYTES; }

/* The addition law must have no exception among the multiples of `power`. */
static NEVER_INLINE void key_entries_build(call *call, uint8_t *out, extended power) {
  const size_t mark = call->memory.used;
  extended *sums = TAKE(&call->memory, extended, KEY_TABLE_POINTS + 1);
  sums[KEY_TABLE_POINTS] = power;
  key_comb_sums(sums, &power, comb_shape_of(ORDER_BITS, KEY_COMB_TEETH), call);
  make_affine_public(call, sums, KEY_TABLE_POINTS + 1);

  fe constant, one;
  conversion_load(&constant);
  fe_set(&one, &NUMBER_ONE);
  niels entry;
  for (size_t i = 0; i < 3 * (KEY_TABLE_POINTS + 1); i++) {
    number value;
    if (i % 3 == 0) niels_load(&entry, &sums[i / 3], 1, &constant);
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
  run_all(call, key_comb_vartime_engines,
          (job){.out = out,
                .scalars = scalars,
                .count = 1,
                .base_signs = minus,
                .key_tables = {call->table + 2 * FIELD_BYTES, tables[base]}});
}
