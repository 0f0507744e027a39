/*
 * Multiples of a public key from its wide table. As in windows.h, every addition is unified, and
 * group/edwards/key_table.h admits only points among whose multiples that law has no exception.
 */
#pragma once

#include "engine/edwards/windows.h"
/* This needs the form's entries. */
#include "engine/shared/key_windows.h"

uint32_t JOIN(ENGINE, key_windows_table)(const job *work) {
  const unsigned w = key_width_choose(work, ORDER_BITS);
  if (w > 0) windows_build((window_entry *)work->table->entries, work->points, w, work->memory);
  return ENGINE_BIT;
}

/*
 * Appends the key's terms, for its scalar made odd. r - k would not do: the key may have a part of small order. Returns
 * 1 if one was added to the scalar, which the caller must then take away.
 */
static inline unsigned key_terms_append_vartime(window_terms *terms, const job *work) {
  number odd = work->scalars[0];
  odd.word[0] |= 1;
  terms_append_vartime(terms, (const window_entry *)work->table->entries, work->table->width, &odd, &ORDER_MODULUS,
                       work->base_signs);
  return ~work->scalars[0].word[0] & 1;
}

#if BATCH > 1
#include "engine/edwards/key_windows_in_lanes.h"
#else
#include "engine/edwards/window_base.h"

uint32_t JOIN(ENGINE, key_windows)(const job *work) {
  windows_multiply(work->out, (const window_entry *)work->table->entries, work->table->width, work->scalars);
  return ENGINE_BIT;
}

/*
 * Verification reads the base point's table by index, so it can be wider than the one for signing. That takes a few
 * milliseconds to build, so it too is earned. On a larger field than Curve25519's, the build would hold a thread for
 * too long.
 */
#define PUBLIC_BASE_WIDTH 8
#define HAS_PUBLIC_BASE SCHEMES_25519
#define SUMS_FOR_PUBLIC_BASE 2048

static inline int earns_public_base(void) {
  static uint32_t sums;
  return HAS_PUBLIC_BASE && (__atomic_load_n(&sums, __ATOMIC_RELAXED) >= SUMS_FOR_PUBLIC_BASE ||
                             __atomic_add_fetch(&sums, 1, __ATOMIC_RELAXED) >= SUMS_FOR_PUBLIC_BASE);
}

uint32_t JOIN(ENGINE, key_windows_vartime)(const job *work) {
  static ALIGNED(64) window_entry public_base[HAS_PUBLIC_BASE ? WINDOW_POINTS(ORDER_BITS, PUBLIC_BASE_WIDTH) : 1];
  static once built;
  const int is_earned = earns_public_base();
  if (is_earned && once_begin(&built)) {
    windows_build(public_base, work->base_table, PUBLIC_BASE_WIDTH, work->memory);
    once_end(&built);
  }
  window_terms terms;
  terms.count = 0;
  terms_append_vartime(
      &terms, is_earned ? public_base : base_windows_of(base_index(work->base), work->base_table, work->memory),
      is_earned ? PUBLIC_BASE_WIDTH : BASE_WIDTH, &work->scalars[1], &ORDER_MODULUS, 0);

  const unsigned was_even = key_terms_append_vartime(&terms, work);
  terms.entry[terms.count] = (const window_entry *)work->table->entries;
  terms.negative[terms.count] = !work->base_signs;
  terms.count += was_even;

  /* A branch on the sign would be mispredicted half the time. */
  point sum;
  point_from_entry(&sum, terms.entry[0], terms.negative[0]);
  NOT_UNROLLED for (unsigned i = 1; i < terms.count; i++)
      point_add_signed_niels(&sum, term_take_vartime(&terms, i), digit_mask(terms.negative[i]));
  point_store(work->out, 1, &sum, 4);
  return ENGINE_BIT;
}
#endif
