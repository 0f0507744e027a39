/*
 * The table of fixed_base.h with a row in each of eight lanes, in place of an item in each. That builds it, and serves
 * items that are too few for a vector: lane l adds the digits l, l + 8, l + 16, ... of one scalar.
 *
 * A lane meets no exception. Its sum is [s]G for an odd multiple s of 32^l, and each addend is [a]G for a multiple a of
 * 32^(l + 8). So s, s + a and s - a are not zero, and up to digit j they are below 32^(j + 1) in size. That is less
 * than r for all but the last digit. Each lane's last addition is complete, and so are those that add the lanes
 * together. r must have more than eight digits, as every named curve's has.
 */
#pragma once

#include "engine/shared/window_digits.h"

#define LANE_NUMBERS QUAD(0, 1, 2, 3, 4, 5, 6, 7)

/* A vector of items takes about as long as four items that go alone. */
#define MOST_ITEMS_ALONE 3

/* Takes `from` in the lanes whose number is below `count`, which is public. */
static NEVER_INLINE void point_set_low_lanes(point *p, const point *from, unsigned count, const group *g) {
  const word is_low = digit_mask((LANE_NUMBERS - count) >> 63);
  NOT_UNROLLED for (unsigned k = 0; k < 3; k++) fe_select(&p->at[k], &from->at[k], &p->at[k], is_low, g->f.data);
}

static NEVER_INLINE void fixed_base_build(packed_row *rows, const job *work, const group *g) {
  const size_t mark = work->memory->used;
  const unsigned places = DIGITS_OF(g->curve->r.bits);
  affine *table = TAKE(work->memory, affine, ODD_MULTIPLES);
  fe *ratios = TAKE(work->memory, fe, ODD_MULTIPLES);
  point *power = TAKE(work->memory, point, 2), *before = power + 1;
  generator_load(power, g);
  for (unsigned lane = 1; lane < BATCH; lane++) {
    *before = *power;
    point_double_times(power, DIGIT_BITS, &g->k.at[0], g);
    point_set_low_lanes(power, before, lane, g);
  }
  for (unsigned first = 0; first < places; first += BATCH) {
    fe scale = power->at[2];
    point_prepare(power, &g->k.at[0], g);
    odd_multiples(table, ratios, ODD_MULTIPLES, power, g);
    multiply_by_all(&scale, ratios, ODD_MULTIPLES, g);
    fe_invert_together(&scale, work->invert, g);
    table_share_z(table, ratios, ODD_MULTIPLES, &scale, g);
    NOT_UNROLLED for (unsigned i = 0; i < smaller(BATCH, places - first) * ODD_MULTIPLES; i++) {
      packed_write(&rows[first + i / ODD_MULTIPLES], i % ODD_MULTIPLES, table[i % ODD_MULTIPLES].at, i / ODD_MULTIPLES);
    }
    point_double_times(power, BATCH * DIGIT_BITS, &g->k.at[0], g);
  }
  work->memory->used = mark; /* The table is public: this scratch needs no wiping. */
}

/* Gives lane l the entry of row first + l, or of the last row. Returns 1 where the entry is to be negated. */
static NEVER_INLINE digit terms_read(affine *entry, const packed_row *rows, const window_digits *digits,
                                     unsigned first) {
  word found[ENTRY_LIMBS] = {{0}};
  digit negative = {0};
  NOT_UNROLLED for (unsigned lane = 0; lane < BATCH; lane++) {
    const size_t place = smaller(first + lane, digits->rows - 1);
    const word code = SPLAT(digits->at[place]), is_here = (word)(LANE_NUMBERS == lane);
    negative |= code & is_here & 1;
    UNROLLED for (unsigned i = 0; i < ENTRY_LIMBS; i++) found[i] |= lookup_16(rows[place].limb[i], code >> 1) & is_here;
  }
  copy_bytes(entry, found, sizeof found);
  return negative;
}

/* out <- [k]G, in constant time. */
static inline void multiply_alone(projective *out, const packed_row *rows, const number *k, const group *g) {
  window_digits digits;
  affine entry;
  window_digits_of(&digits, k, &g->curve->r, DIGIT_BITS, WINDOW_ROWS(g->curve->r.bits, DIGIT_BITS));
  digit negative = terms_read(&entry, rows, &digits, 0);
  running_sum sum;
  running_sum_begin(&sum, &entry, negative, g);
  unsigned first = BATCH;
  for (;; first += BATCH) {
    negative = terms_read(&entry, rows, &digits, first);
    if (first + BATCH >= digits.rows) break;
    running_sum_add(&sum, &entry, digit_mask(negative), g->f.data);
  }
  point p, q;
  running_sum_end(&p, &sum, g->f.data);
  q = p;
  point_add_affine_complete(&q, &entry, &g->k, digit_mask(negative), g->f.data);
  point_set_low_lanes(&p, &q, digits.rows - first, g);

  /* Three times, the even lanes are added to the odd ones. Then each lane has the whole sum. */
  NOT_UNROLLED for (unsigned round = 0; round < 3; round++) {
    NOT_UNROLLED for (unsigned i = 0; i < 3 * FE_LIMBS; i++) {
      word *limb = &p.at[i / FE_LIMBS].limb[i % FE_LIMBS];
      q.at[i / FE_LIMBS].limb[i % FE_LIMBS] = SHUFFLE(*limb, *limb, 1, 3, 5, 7, 1, 3, 5, 7);
      *limb = SHUFFLE(*limb, *limb, 0, 2, 4, 6, 0, 2, 4, 6);
    }
    point_add_complete(&p, &q, &g->k, g->f.data);
  }

  /* With X, Y and Z in the first lanes of one element, a single conversion serves them all. */
  number values[BATCH];
  NOT_UNROLLED for (unsigned k = 1; k < 3; k++) {
    fe_select(&p.at[0], &p.at[k], &p.at[0], (word)(LANE_NUMBERS == k), g->f.data);
  }
  fe_get(values, &p.at[0], &g->f);
  copy_bytes(out, values, sizeof *out);
}

/* Multiplies the items after the last whole vector, if they are few. Returns the work that is left. */
static inline job multiply_remainder(const packed_row *rows, const job *work, const group *g) {
  job rest = *work;
  if (rest.count % BATCH <= MOST_ITEMS_ALONE) rest.count -= rest.count % BATCH;
  for (size_t i = rest.count; i < work->count; i++) multiply_alone(work->out + i, rows, work->scalars + i, g);
  return rest;
}
