/* Sums of a few public multiples, by interleaved width-w non-adjacent forms (Bos et al., algorithm 9). */
#pragma once

#include "base/once.h"
#include "engine/edwards/points.h"
#include "field/wnaf_digits.h"

_Static_assert(BATCH == 1, "the additions depend on the digits, so lanes cannot share them");

#define WNAF_WIDTH 5

static niels wnaf_base_table[BASE_COUNT][WNAF_PARTS][WNAF_BASE_ENTRIES];

/* P, 3P, 5P, ... */
static inline void odd_multiples(cached *table, unsigned entries, const extended *from, const fe *constant) {
  point p, twice;
  cached step;
  point_load(&p, from, 1);
  twice = p;
  point_double(&twice);
  point_to_cached(&step, &twice, constant);
  NOT_UNROLLED for (unsigned i = 0; i < entries; i++) {
    if (i > 0) point_add_cached(&p, &step);
    point_to_cached(&table[i], &p, constant);
  }
}

uint32_t JOIN(ENGINE, wnaf_vartime)(const job *work) {
  static once built[BASE_COUNT];
  const unsigned base = base_index(work->base);
  niels(*base_tables)[WNAF_BASE_ENTRIES] = wnaf_base_table[base];
  fe constant;
  conversion_load(&constant);
  if (work->base_parts && once_begin(&built[base])) {
    for (size_t i = 0; i < WNAF_PARTS * WNAF_BASE_ENTRIES; i++) {
      niels_load(&base_tables[i / WNAF_BASE_ENTRIES][i % WNAF_BASE_ENTRIES], work->base_table + i, 1, &constant);
    }
    once_end(&built[base]);
  }

  const size_t count = work->count, terms = count + (work->base_parts ? WNAF_PARTS : 0);
  cached tables[WNAF_TERMS][1 << (WNAF_WIDTH - 2)];
  wnaf_digits digits[WNAF_TERMS + WNAF_PARTS];
  unsigned places = 0;
  NOT_UNROLLED for (size_t i = 0; i < terms; i++) {
    unsigned taken;
    if (i < count) {
      /* A half-size scalar does not repay the larger table. */
      const unsigned length = number_length_vartime(&work->scalars[i]), width = WNAF_WIDTH - (length <= WNAF_SPLIT);
      odd_multiples(tables[i], 1u << (width - 2), &work->points[i], &constant);
      taken = wnaf_recode_vartime(digits[i], &work->scalars[i], 0, length, width);
    } else {
      taken = wnaf_recode_vartime(digits[i], &work->base_parts[i - count], 0, WNAF_SPLIT, WNAF_BASE_WIDTH);
    }
    if (taken > places) places = taken;
  }

  point sum;
  point_load(&sum, &IDENTITY, 1);
  unsigned owed = 0; /* doublings */
  for (unsigned place = places; place-- > 0; owed += place > 0) {
    for (size_t i = 0; i < terms; i++) {
      int value = digits[i][place];
      if (value == 0) continue;
      if (HAS_ENDOMORPHISMS && i >= count && work->base_signs >> (i - count) & 1) value = -value;
      point_double_times(&sum, owed);
      owed = 0;
      if (i < count && value > 0) point_add_cached(&sum, &tables[i][value / 2]);
      else if (i < count) point_subtract_cached(&sum, &tables[i][-value / 2]);
      else if (value > 0) point_add_niels(&sum, &base_tables[i - count][value / 2]);
      else point_subtract_niels(&sum, &base_tables[i - count][-value / 2]);
    }
  }
  point_double_times(&sum, owed);
  point_store(work->out, 1, &sum, 4);
  return ENGINE_BIT;
}
