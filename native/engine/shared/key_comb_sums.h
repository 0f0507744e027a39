/*
 * The entries of a comb's tables, as field/comb_digits.h defines them. The form defines `comb_point`, `comb_context`,
 * and three steps: comb_tooth gives plus and minus a power as addends, comb_add adds one, and comb_double doubles.
 */
#pragma once

#include "field/comb_digits.h"

/* `power` is the point, and is spent. The addition must have no exception among its multiples. */
static inline void key_comb_sums(comb_point *sums, comb_point *power, comb_shape shape, const comb_context *context) {
  for (unsigned t = 0; t < shape.teeth; t++) {
    for (comb_point *table = sums; table < sums + COMB_TABLES * shape.entries; table += shape.entries) {
      const unsigned known = 1u << t, is_top = t + 1 == shape.teeth;
      comb_point plus = *power, minus;
      comb_tooth(&plus, &minus, context);
      if (t == 0) table[0] = minus, table[1] = plus;
      for (unsigned u = 0; t > 0 && u < known; u++) {
        if (!is_top) {
          table[known + u] = table[u];
          comb_add(&table[known + u], &plus, context);
        }
        comb_add(&table[u], is_top ? &plus : &minus, context);
      }
      comb_double(power, shape.rounds, context);
    }
  }
}
