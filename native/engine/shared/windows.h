/*
 * A window table holds so many multiples of a point P that [k]P takes no doublings. It has a row for each w bits of the
 * order r, and entry i of row j is [(2i + 1) 2^(wj)]P. The width w is from 2 to 12.
 *
 * Entries are in the limbs of the engine that built them, so no other may read them.
 *
 * An engine with four lanes gives a quarter of the rows to each, so that one scalar keeps them all busy. A band is the
 * rows that lie side by side: with n bands, lane l of band j has row ln + j. Extra rows fill the last lane. On any
 * other engine, a band is one row.
 *
 * Each form's windows.h defines these before it includes this file:
 *   window_addend, window_sum         An entry as the formulas take it, and what they add it to.
 *   window_sum_begin, window_sum_add  Start a sum from a signed entry, and add one to it, in constant time.
 *   group, group_of                   The job's curve, as those two need it.
 *   order_in, MOST_ORDER_BITS         The job's r, and the most bits that it has in this family.
 *   base_point_of, base_slot_of       The job's base point, and its place among the family's BASE_SLOTS.
 */
#pragma once

#include "base/once.h"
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

#define entries_gather_vartime(space, from) entry_unpack(space, *(from))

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

/* The form fills the table of a public, affine point. It gives back the scratch memory that it takes. */
static void windows_build(window_entry *table, const group_point *p, unsigned w, const job *work);

#if BATCH == 1
/* The form gives [k]P from P's table, for k below r, in constant time. */
static void windows_multiply(group_point *out, const window_entry *table, unsigned w, const number *k, const job *work);
#endif

/* Gives `table`, which the first caller fills for the job's base point. */
static inline const window_entry *windows_once(window_entry *table, once *built, unsigned w, const job *work) {
  if (once_begin(built)) {
    windows_build(table, base_point_of(work), w, work);
    once_end(built);
  }
  return table;
}

static inline const window_entry *window_row(const window_entry *table, unsigned w, unsigned band) {
  return table + band * WINDOW_ROW_ENTRIES(w);
}

/* Reads a band's entry for a secret scalar, from among its first `entries`. The caller applies the sign. */
static NEVER_INLINE void window_scan(window_entry *out, const window_entry *row, unsigned entries, digit code) {
  table_read(out, row, sizeof *out, entries, code >> 1);
}
