/*
 * A window table holds so many multiples of a point P that [k]P takes no doublings. It has a row for each w bits of the
 * order r, and entry i of row j is [(2i + 1) 2^(wj)]P. The width w is from 2 to 12.
 *
 * Entries are in the limbs of the engine that built them, so no other may read them. Each form's windows.h defines
 * `window_entry` before it includes this file, and has the builder and the constant-time loop.
 */
#pragma once

#include "engine/shared/table.h"
#include "engine/shared/window_digits.h"

_Static_assert(BATCH == 1, "a window table serves one point at a time");

#define WINDOW_POINTS(bits, w) ((size_t)WINDOW_ROWS(bits, w) << ((w) - 1))

/*
 * The constant-time loop is best at SCAN_WIDTH for a key, and at BASE_WIDTH for a base point. The generator defines
 * them for an engine that can read a row of either width during an addition (generator/x64/scan.ts).
 */
#ifdef SCAN_WIDTH
#define ENGINE_SCANS 1
#define ADD_AND_SCAN(w) ((w) == SCAN_WIDTH ? JOIN(add_and_scan, SCAN_WIDTH) : JOIN(add_and_scan, BASE_WIDTH))
#else
#define ENGINE_SCANS 0
#define SCAN_WIDTH 5
#define BASE_WIDTH 5
#endif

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
