/*
 * Window tables on an Edwards curve, for a point P whose order is r or 1.
 *
 * Neither the builder nor the loop meets an exception. Every addition is unified, and all its points are multiples of
 * P, so their order is odd (Hisil et al., corollary 1; Bos et al., proposition 4). So the rows may go in any order.
 *
 * Where the law is complete, P may be any point. The loop then gives [k]P or [k - r]P, which differ by a point of small
 * order.
 */
#pragma once

#include "engine/edwards/points.h"

typedef niels window_addend;
typedef point window_sum;
typedef void group; /* The curve is compiled in. */

#define group_of(work) NULL
#define window_sum_begin(sum, term, negative, g) point_from_entry(sum, term, negative)
#define window_sum_add(sum, term, negative, g) point_add_signed_niels(sum, term, digit_mask(negative))
#define MOST_ORDER_BITS ORDER_BITS
#define BASE_SLOTS BASE_COUNT
#define base_slot_of(work) base_index((work)->base)
#define base_point_of(work) ((work)->base_table)
#define order_in(work) (&ORDER_MODULUS)
#define WIDTH_IN_LANES 5

#include "engine/shared/windows.h"

#if ENGINE_QUAD
_Static_assert(EDWARDS_A < 0, "only then has an entry a lane for its Z, so that it needs no inversion");
#define WINDOW_RUN 16

static inline void entries_of(window_entry *out, point *points, size_t count, const fe *constant,
                              scratch *memory MAYBE_UNUSED) {
  NOT_UNROLLED for (size_t i = 0; i < count; i++) point_to_niels(&out[i], &points[i], constant);
}

static inline void point_from_entry(point *p, const window_entry *entry, digit negative) {
  *p = (point){0};
  /* This is the identity, scaled if the field is in Montgomery's representation. */
  p->at[0].limb[0] = QUAD(0, 1, 1, 0);
  point_add_signed_niels(p, entry, digit_mask(negative));
}
#else
#include "engine/edwards/table_points.h"

/* This many entries share an inversion. */
#define WINDOW_RUN (BATCH > 1 ? 128 : 256)

/* Makes entries of public points, and spends them. */
static inline void entries_of(window_entry *out, point *points, size_t count, const fe *constant, scratch *memory) {
  points_scale_vartime(points, count, memory);
  NOT_UNROLLED for (size_t i = 0; i < count; i++) {
    niels addend;
    point_to_niels(&addend, &points[i], constant);
    entry_write(&out[i], addend.at);
  }
}

/* p <- the entry, or its opposite if `negative` is 1, in constant time. */
static inline void point_from_entry(point *p, const window_addend *entry, digit negative) {
  point_from_signed_niels(p, entry, digit_mask(negative));
  fe_set(&p->at[2], &NUMBER_ONE);
  fe_multiply(&p->at[3], &p->at[0], &p->at[1]);
}
#endif

/* In scalar limbs, an entry takes 15 products. */
static NEVER_INLINE void windows_build(window_entry *table, const extended *p, unsigned w, const job *work) {
  scratch *memory = work->memory;
  const size_t mark = memory->used, count = WINDOW_POINTS(ORDER_BITS, w);
  point *run = TAKE(memory, point, WINDOW_RUN), power, multiple;
  fe constant;
  cached step;
  conversion_load(&constant);
  point_load(&power, p, 1);
#if BATCH > 1
  multiple = power;
  NOT_UNROLLED for (unsigned lane = 1; lane < BATCH; lane++) {
    point_double_times(&multiple, w * WINDOW_BANDS(ORDER_BITS, w));
    point_set_high_lanes(&power, &multiple, lane, 4);
  }
#endif
  for (size_t first = 0; first < count; first += WINDOW_RUN) {
    const size_t length = smaller(WINDOW_RUN, count - first);
    NOT_UNROLLED for (size_t i = 0; i < length; i++) {
      if (((first + i) & (WINDOW_ROW_ENTRIES(w) - 1)) == 0) {
        multiple = power;
        point_double(&power);
        point_to_cached(&step, &power, &constant);
        point_double_times(&power, w - 1);
      } else {
        point_add_cached(&multiple, &step);
      }
      run[i] = multiple;
    }
    entries_of(table + first, run, length, &constant, memory);
  }
  memory->used = mark;
}

#if BATCH == 1
/* Adds `entry` with the sign of the digit `last`, and replaces it by the entry of `row` for the digit `next`. */
static ALWAYS_INLINE void add_and_read(point *sum, window_entry *entry, unsigned last, const window_entry *row,
                                       unsigned w, unsigned next) {
#if ENGINE_SCANS
  if (w == SCAN_WIDTH || w == BASE_WIDTH) return ADD_AND_SCAN(w)(sum, entry, digit_mask(last & 1), row, next / 2);
#endif
  /* The scan goes first, so that it runs while the last addition ends. */
  const window_entry addend = *entry;
  table_read(entry, row, sizeof *entry, WINDOW_ROW_ENTRIES(w), next / 2);
  point_add_signed_niels(sum, &addend, digit_mask(last & 1));
}

static inline void windows_multiply(extended *out, const window_entry *table, unsigned w, const number *k,
                                    const job *work MAYBE_UNUSED) {
  const unsigned top = WINDOW_ROWS(ORDER_BITS, w) - 1;
  window_digits digits;
  window_entry entry;
  point sum;
  window_digits_of(&digits, k, &ORDER_MODULUS, w, top + 1);
  /* No addition hides the first two scans. The top row goes first, since its digit has the fewest bits. */
  window_scan(&entry, window_row(table, w, top), 1u << (ORDER_BITS - 1 - top * w), digits.at[top]);
  point_from_entry(&sum, &entry, digits.at[top] & 1);
  window_scan(&entry, table, WINDOW_ROW_ENTRIES(w), digits.at[0]);
  /* The last addition reads the top row again, and nothing uses that. It saves the code of a plain addition. */
  NOT_UNROLLED for (unsigned row = 1; row <= top; row++) {
    add_and_read(&sum, &entry, digits.at[row - 1], window_row(table, w, row), w, digits.at[row]);
  }
  point_store(out, 1, &sum, 4);
}
#endif
