/* What the forms share for a key's wide table, which is a window table. Include it after the form's windows.h. */
#pragma once

#include "base/once.h"

/* Gives the width of the windows to build, and sets it in the table. It is 0 if none fit, or if only the size is asked.
 */
static inline unsigned key_width_choose(const job *work, unsigned order_bits) {
  unsigned w = SCAN_WIDTH;
  if (!work->points) return work->table->bytes = WINDOW_POINTS(order_bits, w) * sizeof(window_entry), 0;
  while (w > 1 && WINDOW_POINTS(order_bits, w) * sizeof(window_entry) > work->table->bytes) w--;
  return work->table->width = w > 1 ? (uint8_t)w : 0;
}

/* The entries that a sum of two multiples adds up. No width is below 2, and there is room for one entry more. */
typedef struct {
  const window_entry *entry[NUMBER_BITS + 1];
  uint8_t negative[NUMBER_BITS + 1];
  unsigned count;
} window_terms;

/* The tables outgrow the nearer caches, so entries are fetched this early. Asked for all at once, many are dropped. */
#define TERMS_AHEAD (BATCH > 1 ? 8 : ENGINE_QUAD ? 6 : 4)

static inline void entry_fetch(const window_entry *entry) {
  const uint8_t *bytes = (const uint8_t *)entry;
  UNROLLED for (size_t offset = 0; offset < sizeof *entry; offset += 64) __builtin_prefetch(bytes + offset);
  __builtin_prefetch(bytes + sizeof *entry - 1);
}

/* Appends the entries for a public scalar below r, with every sign flipped if `minus` is 1. */
static NEVER_INLINE void terms_append_vartime(window_terms *terms, const window_entry *table, unsigned w,
                                              const number *k, const modulus *r, unsigned minus) {
  window_digits digits;
  const unsigned bands = WINDOW_BANDS(r->bits, w);
  window_digits_of(&digits, k, r, w, BATCH * bands);
  const unsigned first = terms->count;
  NOT_UNROLLED for (unsigned band = 0; band < bands; band++) {
    UNROLLED for (unsigned lane = 0; lane < BATCH; lane++) {
      const unsigned code = digits.at[lane * bands + band], i = first + BATCH * band + lane;
      terms->entry[i] = window_row(table, w, band) + code / 2;
      terms->negative[i] = (code ^ minus) & 1;
      if (i <= TERMS_AHEAD) entry_fetch(terms->entry[i]);
    }
  }
  terms->count += digits.rows;
}

/* Gives a term's entry, and starts to fetch a later one. */
static inline const window_entry *term_take_vartime(const window_terms *terms, unsigned i) {
  if (i + TERMS_AHEAD < terms->count) entry_fetch(terms->entry[i + TERMS_AHEAD]);
  return terms->entry[i];
}

#if BATCH > 1
/* Verification reads the base point's table by index, so it can be wider than a key's. */
#define PUBLIC_BASE_WIDTH 8

/* Gives each lane one of the terms from `first` on. Returns a mask of the lanes where it is to be subtracted. */
static NEVER_INLINE word terms_take_vartime(window_addend *out, const window_terms *terms, unsigned first) {
  const window_entry *entries[BATCH];
  UNROLLED for (unsigned lane = 0; lane < BATCH; lane++) entries[lane] = term_take_vartime(terms, first + lane);
  entries_gather_vartime(out, entries);
  const uint8_t *negative = &terms->negative[first];
  return -QUAD(negative[0], negative[1], negative[2], negative[3]);
}

/* Gives each lane its row's entry for a secret scalar, in constant time. Returns 1 where it is to be subtracted. */
static NEVER_INLINE digit band_read(window_addend *out, const key_table *key, const window_digits *digits,
                                    unsigned band) {
  const uint16_t *at = &digits->at[band];
  const unsigned bands = digits->rows / BATCH;
  const digit codes = QUAD(at[0], at[bands], at[2 * bands], at[3 * bands]);
  window_entry entry;
  window_scan(&entry, window_row((const window_entry *)key->entries, key->width, band), WINDOW_ROW_ENTRIES(key->width),
              codes);
  entry_unpack(out, &entry);
  return codes & 1;
}
#endif
