/*
 * Window tables on a Weierstrass curve, for a point P whose order is a prime r above 2^w.
 *
 * The loop meets no exception, because it goes from the lowest row up. Before row j the sum is [s]P for an odd s below
 * 2^(wj) in size, and the addend is [d 2^(wj)]P for an odd d below 2^w in size. So s, s + d 2^(wj) and s - d 2^(wj) are
 * odd, and below 2^(w(j + 1)) in size. That is less than r for every row but the last, so none of them is 0 mod r: the
 * two points are neither equal nor opposite, and neither is the identity. The last addition is complete.
 *
 * Nor does the builder meet one. It adds [2^i]Q to [d]Q, where Q has order r and d is odd and below 2^i. Their sum and
 * their difference are odd multiples of Q, below 2^w in size.
 */
#pragma once

#include "engine/weierstrass/multiples.h"

typedef affine window_addend;
typedef running_sum window_sum;

#define window_sum_begin running_sum_begin
#define window_sum_add(sum, term, negative, g) running_sum_add(sum, term, digit_mask(negative), (g)->f.data)
#define MOST_ORDER_BITS LONGEST_ORDER_BITS
#define BASE_SLOTS CURVE_SLOTS
#define base_slot_of(work) ((work)->slot)
#define base_point_of(work) (&(projective){.x = (work)->curve->x, .y = (work)->curve->y})
#define order_in(work) (&(work)->curve->r)

/* With a = 0, a call without a table is cheaper, so a wider one would take too many uses to earn. */
#define WIDTH_IN_LANES (A_IS_ZERO ? 5 : 6)

#include "engine/shared/windows.h"

/* Only a named curve has windows, so the first call can set up its group for all the others. */
static inline const group *group_of(const job *work) {
  static group groups[CURVE_SLOTS];
  static once ready[CURVE_SLOTS];
  if (once_begin(&ready[work->slot])) {
    group_init(&groups[work->slot], work->curve);
    once_end(&ready[work->slot]);
  }
  return &groups[work->slot];
}

/* Gives the w powers of two of each band, times P, in scratch memory. The first two coordinates of each are affine. */
static inline point *affine_powers(point *p, size_t bands, unsigned w, const job *work, const group *g) {
  const size_t count = bands * w;
  point *powers = TAKE(work->memory, point, count);
  fe *inverses = TAKE(work->memory, fe, count);
#if BATCH > 1
  *powers = *p;
  NOT_UNROLLED for (unsigned lane = 1; lane < BATCH; lane++) {
    point_double_times(powers, (unsigned)count, &g->k.at[0], g);
    point_set_high_lanes(p, powers, lane, 3);
  }
#endif
  point_prepare(p, &g->k.at[0], g);
  NOT_UNROLLED for (size_t i = 0; i < count; i++) {
    powers[i] = *p;
#if A_IS_ZERO
    point_double(p, g->f.data);
#else
    point_double_ready(p, g->f.data);
#endif
  }
  fe_invert_together(fe_trick_begin(inverses, &powers->at[2], sizeof(point), count, g->f.data), work->invert_vartime,
                     g);
  fe_trick_end(inverses, &powers->at[2], sizeof(point), count, g->f.data);
  NOT_UNROLLED for (size_t i = 0; i < count; i++) affine_rescale((affine *)&powers[i], &inverses[i], g->f.data);
  return powers;
}

/* This many additions share an inversion. */
#define WINDOW_RUN (BATCH > 1 ? 256 : 512)

/* Each round doubles the length of every row, by adding a power of two to those so far, at 6 products an entry. */
static NEVER_INLINE void windows_build(window_entry *table, const projective *from, unsigned w, const job *work) {
  const group *g = group_of(work);
  const size_t mark = work->memory->used, bands = WINDOW_BANDS(g->curve->r.bits, w);
  point p;
  point_load(&p, from, 1, g);
  const point *powers = affine_powers(&p, bands, w, work, g);
  fe *gaps_before = TAKE(work->memory, fe, WINDOW_RUN);
  affine space;
  NOT_UNROLLED for (size_t band = 0; band < bands; band++) entry_write(&table[band << (w - 1)], powers[band * w].at);
  for (unsigned round = 0; round + 1 < w; round++) {
    const size_t known = (size_t)1 << round;
    for (size_t first = 0; first < bands * known; first += WINDOW_RUN) {
      const size_t end = smaller(first + WINDOW_RUN, bands * known);
      affine_sum sum;
      sum.at[2] = g->one;
      NOT_UNROLLED for (size_t i = first; i < end; i++) {
        const size_t band = i >> round;
        fe_copy(&gaps_before[i - first], &sum.at[2]);
        affine_gather_gap(&sum.at[2], entry_unpack(&space, &table[(band << (w - 1)) + (i & (known - 1))]),
                          (const affine *)&powers[band * w + round + 1], g->f.data);
      }
      fe_invert_together(&sum.at[2], work->invert_vartime, g);
      NOT_UNROLLED for (size_t i = end; i-- > first;) {
        const size_t band = i >> round;
        window_entry *entry = &table[(band << (w - 1)) + (i & (known - 1))];
        fe_copy(&sum.at[3], &gaps_before[i - first]);
        affine_add(&sum, entry_unpack(&space, entry), (const affine *)&powers[band * w + round + 1], (word){0},
                   g->f.data);
        entry_write(entry + known, sum.at);
      }
    }
  }
  work->memory->used = mark;
}

#if BATCH == 1
/* Adds `entry` with the sign of the digit `last`, and replaces it by the entry of `row` for the digit `next`. */
static ALWAYS_INLINE void add_and_read(running_sum *sum, window_entry *entry, unsigned last, const window_entry *row,
                                       unsigned w, unsigned next, const group *g) {
#if ENGINE_SCANS
  if (w == SCAN_WIDTH || w == BASE_WIDTH)
    return ADD_AND_SCAN(w)(sum, entry, digit_mask(last & 1), g->f.data, row, next / 2);
#endif
  window_sum_add(sum, entry, last & 1, g);
  window_scan(entry, row, WINDOW_ROW_ENTRIES(w), next);
}

static inline void windows_multiply(projective *out, const window_entry *table, unsigned w, const number *k,
                                    const job *work) {
  const group *g = group_of(work);
  window_digits digits;
  window_entry entry;
  window_digits_of(&digits, k, &g->curve->r, w, WINDOW_ROWS(g->curve->r.bits, w));
  window_scan(&entry, table, WINDOW_ROW_ENTRIES(w), digits.at[0]);
  running_sum sum;
  running_sum_begin(&sum, &entry, digits.at[0] & 1, g);
  window_scan(&entry, window_row(table, w, 1), WINDOW_ROW_ENTRIES(w), digits.at[1]);
  NOT_UNROLLED for (unsigned row = 2; row < digits.rows; row++) {
    add_and_read(&sum, &entry, digits.at[row - 1], window_row(table, w, row), w, digits.at[row], g);
  }
  point p;
  running_sum_end(&p, &sum, g->f.data);
  point_add_affine_complete(&p, &entry, &g->k, digit_mask(digits.at[digits.rows - 1] & 1), g->f.data);
  point_store(out, 1, &p, g);
}
#endif
