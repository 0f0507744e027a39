/* Variable-base multiplication by a signed fixed window. The addition law is complete, so any point will do. */
#pragma once

#include "engine/edwards/points.h"
#include "engine/shared/table.h"

#define WINDOW_BITS 4
#define WINDOW_ENTRIES ((1 << (WINDOW_BITS - 1)) + 1)

static inline void window(extended *out, const extended *points, const number *scalars, size_t count) {
  fe constant;
  point sum;
  cached table[WINDOW_ENTRIES], entry;
  conversion_load(&constant);
  point_load(&sum, points, count);
  point_to_cached(&table[1], &sum, &constant);
  NOT_UNROLLED for (unsigned i = 2; i < WINDOW_ENTRIES; i++) {
    point_add_cached(&sum, &table[1]);
    point_to_cached(&table[i], &sum, &constant);
  }
  point_load(&sum, &IDENTITY, 1);
  point_to_cached(&table[0], &sum, &constant);

  lane_scalars k;
  lane_scalars_load(&k, scalars, count);
  NOT_UNROLLED for (unsigned index = ORDER_BITS / WINDOW_BITS + 1; index-- > 0;) {
    const unsigned position = index * WINDOW_BITS;
    /* Booth's digit: the window's top bit counts as negative, and the window above makes up for it. */
    const digit negative = scalar_bit(&k, position + WINDOW_BITS - 1);
    digit size = scalar_bit(&k, position - 1) ^ negative;
    for (unsigned i = 0; i < WINDOW_BITS - 1; i++) size += (scalar_bit(&k, position + i) ^ negative) << i;
    table_read(&entry, table, sizeof(cached), WINDOW_ENTRIES, size);
    point_add_signed_cached(&sum, &entry, digit_mask(negative));
    if (index > 0) point_double_times(&sum, WINDOW_BITS);
  }
  point_store(out, count, &sum, 4);
}
