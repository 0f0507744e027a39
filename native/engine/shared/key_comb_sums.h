/*
 * The entries of a comb's tables, as field/comb_digits.h defines them. The form defines `comb_point`, `comb_context`,
 * and three steps: comb_tooth gives plus and minus a power as addends, comb_add adds one, and comb_double doubles.
 */
#pragma once

#include "field/comb_digits.h"

/* `power` is the point, and is spent. The addition must have no exception among its multiples. */
static inline void key_comb_sums(comb_point *sums, comb_point *power, comb_shape shape, const comb_context *context) {
  comb_point *const end = sums + COMB_TABLES * shape.entries, plus, minus;
  /* Entry 0 has every tooth but the top one negative. Twice tooth t waits in entry 2^t. */
  for (unsigned t = 0; t < shape.teeth; t++) {
    for (comb_point *table = sums; table < end; table += shape.entries) {
      const int is_top = t + 1 == shape.teeth;
      plus = *power;
      comb_tooth(&plus, &minus, context);
      if (t == 0) table[0] = minus;
      else comb_add(&table[0], is_top ? &plus : &minus, context);
      if (!is_top) table[1u << t] = plus, comb_add(&table[1u << t], &plus, context);
      comb_double(power, shape.rounds, context);
    }
  }
  for (comb_point *table = sums; table < end; table += shape.entries) {
    for (unsigned u = 1, top_bit = 1; u < shape.entries; u++) {
      if ((u & (u - 1)) == 0) top_bit = u, plus = table[u];
      table[u] = table[u - top_bit];
      comb_add(&table[u], &plus, context);
    }
  }
}
