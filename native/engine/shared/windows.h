/*
 * A window table holds so many multiples of a point P that [k]P takes no doublings. It has a row for each w bits of the
 * order r, and entry i of row j is [(2i + 1) 2^(wj)]P. The width w is from 2 to 12.
 *
 * Entries are in the limbs of the engine that built them, so no other may read them. Each form's windows.h defines
 * `window_addend` before it includes this file, and has the builder.
 *
 * An engine with four lanes gives a quarter of the rows to each, so that one scalar keeps them all busy. A band is the
 * rows that lie side by side: with n bands, lane l of band j has row ln + j. Extra rows fill the last lane. On any
 * other engine, a band is one row.
 */
#pragma once

#include "engine/shared/table.h"
#include "engine/shared/window_digits.h"

#define WINDOW_BANDS(bits, w) WINDOW_ROWS(bits, BATCH *(w))
#define WINDOW_POINTS(bits, w) ((size_t)WINDOW_BANDS(bits, w) << ((w) - 1))

#if BATCH == 1
typedef window_addend window_entry;

/* Gives an entry as the formulas take it, in `space` if it must be unpacked. */
static inline const window_addend *entry_unpack(window_addend *space MAYBE_UNUSED, const window_entry *entry) {
  return entry;
}

static inline void entry_write(window_entry *entry, const fe *elements) {
  copy_bytes(entry, elements, sizeof(((window_addend *)0)->at));
}
#else
#include "engine/shared/window_lanes.h"
#endif

/*
 * The constant-time loop is best at SCAN_WIDTH for a key, and at BASE_WIDTH for a base point. The generator defines
 * them for an engine that can read a row of either width during an addition (generator/x64/scan.ts).
 */
#ifdef SCAN_WIDTH
#define ENGINE_SCANS 1
#define ADD_AND_SCAN(w) ((w) == SCAN_WIDTH ? JOIN(add_and_scan, SCAN_WIDTH) : JOIN(add_and_scan, BASE_WIDTH))
#else
#define ENGINE_SCANS 0
#define SCAN_WIDTH (BATCH > 1 ? WIDTH_IN_LANES : 5)
#define BASE_WIDTH 5
#endif

static inline const window_entry *window_row(const window_entry *table, unsigned w, unsigned band) {
  return table + band * WINDOW_ROW_ENTRIES(w);
}

/* Reads a band's entry for a secret scalar, from among its first `entries`. The caller applies the sign. */
static NEVER_INLINE void window_scan(window_entry *out, const window_entry *row, unsigned entries, digit code) {
  table_read(out, row, sizeof *out, entries, code >> 1);
}
