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

/*
 * Verification reads the base point's table by index, so it can be wider than the one for signing. That takes a few
 * milliseconds to build, so it too is earned. The form says whether the family HAS_PUBLIC_BASE: on a larger
 * field, the build would hold a thread for too long.
 */
#define PUBLIC_BASE_WIDTH (ENGINE_QUAD ? 8 : 10)
#define SUMS_FOR_PUBLIC_BASE 2048

static inline int earns_public_base(void) {
  static uint32_t sums;
  return HAS_PUBLIC_BASE && (__atomic_load_n(&sums, __ATOMIC_RELAXED) >= SUMS_FOR_PUBLIC_BASE ||
                             __atomic_add_fetch(&sums, 1, __ATOMIC_RELAXED) >= SUMS_FOR_PUBLIC_BASE);
}

/* The entries that a sum of two multiples adds up. No width is below 2, and there is room for one entry more. */
typedef struct {
  const window_entry *entry[NUMBER_BITS + 1];
  uint8_t negative[NUMBER_BITS + 1];
  unsigned count;
} window_terms;

/* The tables outgrow the nearer caches, so entries are fetched this early. Asked for all at once, many are dropped. */
#define TERMS_AHEAD (ENGINE_QUAD ? 6 : 4)

static inline void entry_fetch(const window_entry *entry) {
  const uint8_t *bytes = (const uint8_t *)entry;
  UNROLLED for (size_t offset = 0; offset < sizeof *entry; offset += 64) __builtin_prefetch(bytes + offset);
  __builtin_prefetch(bytes + sizeof *entry - 1);
}

/* Appends the entries for a public scalar below r, with every sign flipped if `minus` is 1. */
static NEVER_INLINE void terms_append_vartime(window_terms *terms, const window_entry *table, unsigned w,
                                              const number *k, const modulus *r, unsigned minus) {
  window_digits digits;
  window_digits_of(&digits, k, r, w);
  NOT_UNROLLED for (unsigned row = 0; row < digits.rows; row++) {
    terms->entry[terms->count] = window_entry_vartime(table, w, &digits, row);
    terms->negative[terms->count++] = (digits.at[row] ^ minus) & 1;
    if (terms->count <= 1 + TERMS_AHEAD) entry_fetch(terms->entry[terms->count - 1]);
  }
}

/* Gives a term's entry, and starts to fetch a later one. */
static inline const window_entry *term_take_vartime(const window_terms *terms, unsigned i) {
  if (i + TERMS_AHEAD < terms->count) entry_fetch(terms->entry[i + TERMS_AHEAD]);
  return terms->entry[i];
}
