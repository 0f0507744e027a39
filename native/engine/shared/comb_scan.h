/* Reads a comb's entry for a secret column, by reading every entry of its table. */
#pragma once

#include "engine/shared/table.h"
#include "field/comb_digits.h"

typedef uint64_t word_pair __attribute__((vector_size(16), aligned(8), may_alias));

/*
 * An entry is `count` numbers, a constant. If those end in half a pair, the word after the table is read too. `out` and
 * the table are aligned to 64 bytes.
 */
static ALWAYS_INLINE void comb_scan(number *out, unsigned count, const number *table, unsigned entries,
                                    unsigned index) {
  if (count * sizeof(number) % sizeof(block) == 0)
    return table_read(out, table, count * sizeof(number), entries, index);
  enum { MOST_PAIRS = (3 * NUMBER_WORDS + 1) / 2 };
  word_pair found[MOST_PAIRS] = {{0}};
  NOT_UNROLLED for (unsigned i = 0; i < entries; i++, table += count) {
    const uint64_t mask = mask_if_zero(i ^ index);
    UNROLLED for (unsigned j = 0; j < (count * NUMBER_WORDS + 1) / 2; j++) found[j] |=
        ((const word_pair *)table)[j] & mask;
  }
  copy_bytes(out, found, count * sizeof(number));
}
