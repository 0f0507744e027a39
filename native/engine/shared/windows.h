/*
 * A window table holds so many multiples of a point P that [k]P takes no doublings. It has a row for each w bits of the
 * order r, and entry i of row j is [(2i + 1) 2^(wj)]P. The width w is from 2 to 12.
 *
 * Entries are in the limbs of the engine that built them, so no other may read them. Each form's windows.h defines
 * `window_entry` before it includes this file, and has the builder and the constant-time loop.
 */
#pragma once

#include "engine/shared/table.h"
#include "field/modulus.h"

_Static_assert(BATCH == 1 && !ENGINE_QUAD, "a window table serves one point at a time, in scalar limbs");

#define WINDOW_ROWS(bits, w) (((unsigned)(bits) + (w) - 1) / (w))
#define WINDOW_ROW_ENTRIES(w) (1u << ((w) - 1))
#define WINDOW_POINTS(bits, w) ((size_t)WINDOW_ROWS(bits, w) << ((w) - 1))

/*
 * SCAN_WIDTH is the best width for the constant-time loop. The generator defines it for an engine that has
 * `add_and_scan`, which reads a row of that width during an addition (generator/x64/scan.ts).
 */
#ifdef SCAN_WIDTH
#define ENGINE_SCANS 1
#else
#define ENGINE_SCANS 0
#define SCAN_WIDTH 5
#endif

/* Each row's digit is +-(2i + 1). It is kept as 2i, plus 1 if it is negative. */
typedef struct {
  uint16_t at[NUMBER_BITS / 2];
  unsigned rows;
} window_digits;

/*
 * Recodes a scalar below r, in constant time, as odd_digits.h does (Bos et al., algorithm 6). An even k becomes r - k
 * with every sign flipped, so the digits add up to k or to k - r.
 */
static inline void window_digits_of(window_digits *out, const number *k, const modulus *r, unsigned w) {
  const uint64_t is_even = ~k->word[0] & 1;
  const unsigned rows = out->rows = WINDOW_ROWS(r->bits, w);
  number odd[2] = {0}; /* The second is there for the last digit to overrun. */
  number_subtract(odd, &r->value, k);
  number_select(odd, mask_from_bit(is_even), odd, k);
  NOT_UNROLLED for (unsigned row = 0, position = 1; row < rows; row++, position += w) {
    uint32_t bits;
    copy_bytes(&bits, (const uint8_t *)odd + position / 8, sizeof bits);
    bits >>= position % 8;
    const uint32_t negative = (row + 1 < rows) & ~bits >> (w - 1);
    const uint32_t index = (bits ^ (uint32_t)mask_from_bit(negative)) & (WINDOW_ROW_ENTRIES(w) - 1);
    out->at[row] = (uint16_t)(2 * index + (negative ^ is_even));
  }
}

static inline const window_entry *window_row(const window_entry *table, unsigned w, unsigned row) {
  return table + row * WINDOW_ROW_ENTRIES(w);
}

/* Finds a row's entry for a public scalar. The caller applies the sign. */
static inline const window_entry *window_entry_vartime(const window_entry *table, unsigned w,
                                                       const window_digits *digits, unsigned row) {
  return window_row(table, w, row) + digits->at[row] / 2;
}

/* Reads a row's entry for a secret scalar, from among its first `entries`. The caller applies the sign. */
static NEVER_INLINE void window_read(window_entry *out, const window_entry *row, unsigned entries, unsigned code) {
  table_read(out, row, sizeof *out, entries, code / 2);
}
