/*
 * The methods on a key's wide table, which is a window table. The form's key_windows.h has the proofs and
 * key_windows_vartime. It first includes its windows.h, and says by HAS_PUBLIC_BASE whether verification may have a
 * table of its own for the base point.
 */
#pragma once

static inline window_entry *entries_in(key_table *table) { return (window_entry *)table->entries; }

uint32_t JOIN(ENGINE, key_windows_table)(const job *work) {
  const unsigned bits = (unsigned)order_in(work)->bits;
  unsigned w = SCAN_WIDTH;
  if (!work->points) {
    work->table->bytes = WINDOW_POINTS(bits, w) * sizeof(window_entry);
    return ENGINE_BIT;
  }
  while (w > 1 && WINDOW_POINTS(bits, w) * sizeof(window_entry) > work->table->bytes) w--;
  work->table->width = w > 1 ? (uint8_t)w : 0;
  if (w > 1) windows_build(entries_in(work->table), work->points, w, work);
  return ENGINE_BIT;
}

#if BATCH == 1
#include "engine/shared/window_base.h"

uint32_t JOIN(ENGINE, key_windows)(const job *work) {
  windows_multiply(work->out, entries_in(work->table), work->table->width, work->scalars, work);
  return ENGINE_BIT;
}
#else
/* The form adds the lanes of `sum` together, in constant time, and gives the result as numbers. */
static void window_sum_store(group_point *out, window_sum *sum, const group *g);

/* Gives each lane its row's entry for a secret scalar, in constant time. Returns 1 where it is to be subtracted. */
static NEVER_INLINE digit band_read(window_addend *out, key_table *key, const window_digits *digits, unsigned band) {
  const uint16_t *at = &digits->at[band];
  const unsigned bands = digits->rows / BATCH;
  const digit codes = QUAD(at[0], at[bands], at[2 * bands], at[3 * bands]);
  window_entry entry;
  window_scan(&entry, window_row(entries_in(key), key->width, band), WINDOW_ROW_ENTRIES(key->width), codes);
  entry_unpack(out, &entry);
  return codes & 1;
}

/* Each lane adds its quarter of the rows, from the lowest up. */
uint32_t JOIN(ENGINE, key_windows)(const job *work) {
  const group *g = group_of(work);
  const unsigned w = work->table->width, bands = WINDOW_BANDS(order_in(work)->bits, w);
  window_digits digits;
  window_addend term;
  window_sum sum;
  window_digits_of(&digits, work->scalars, order_in(work), w, BATCH * bands);
  NOT_UNROLLED for (unsigned band = 0; band < bands; band++) {
    const digit negative = band_read(&term, work->table, &digits, band);
    if (band == 0) window_sum_begin(&sum, &term, negative, g);
    else window_sum_add(&sum, &term, negative, g);
  }
  window_sum_store(work->out, &sum, g);
  return ENGINE_BIT;
}
#endif

/* These are the entries that a sum of two multiples adds up. No width is below 2. */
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

/*
 * Verification reads the base point's table by index, so it can be wider than one that is scanned. That takes a few
 * milliseconds to build, so an engine that has the table of `fixed_base` uses that for its first sums.
 */
#define PUBLIC_BASE_WIDTH 8
#define SUMS_FOR_PUBLIC_BASE 2048

/* Appends the entries for a public multiple of the job's base point. */
static inline void base_terms_append_vartime(window_terms *terms, const number *k, const job *work) {
  static ALIGNED(64)
      window_entry tables[BASE_SLOTS][HAS_PUBLIC_BASE ? WINDOW_POINTS(MOST_ORDER_BITS, PUBLIC_BASE_WIDTH) : 1];
  static once built[BASE_SLOTS];
#if BATCH == 1
  static uint32_t sums;
  const int is_earned = HAS_PUBLIC_BASE && (__atomic_load_n(&sums, __ATOMIC_RELAXED) >= SUMS_FOR_PUBLIC_BASE ||
                                            __atomic_add_fetch(&sums, 1, __ATOMIC_RELAXED) >= SUMS_FOR_PUBLIC_BASE);
  if (!is_earned) return terms_append_vartime(terms, base_windows_of(work), BASE_WIDTH, k, order_in(work), 0);
#endif
  const unsigned slot = base_slot_of(work);
  const window_entry *table = windows_once(tables[slot], &built[slot], PUBLIC_BASE_WIDTH, work);
  terms_append_vartime(terms, table, PUBLIC_BASE_WIDTH, k, order_in(work), 0);
}

/* Each lane adds up its share of the terms. A branch on their signs would be mispredicted half the time. */
static inline void terms_sum_vartime(window_sum *sum, const window_terms *terms, const group *g MAYBE_UNUSED) {
  NOT_UNROLLED for (unsigned first = 0; first < terms->count; first += BATCH) {
    digit negative = {0};
    UNROLLED for (unsigned lane = 0; lane < BATCH; lane++) {
      if (first + lane + TERMS_AHEAD < terms->count) entry_fetch(terms->entry[first + lane + TERMS_AHEAD]);
      ITEM(negative, lane) = terms->negative[first + lane];
    }
    window_addend space;
    const window_addend *term = entries_gather_vartime(&space, &terms->entry[first]);
    if (first == 0) window_sum_begin(sum, term, negative, g);
    else window_sum_add(sum, term, negative, g);
  }
}
