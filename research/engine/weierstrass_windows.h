/* Variable-base methods that are kept to be measured against the shipped ones. Each leaves its sum homogeneous. */
#pragma once

#include "engine/shared/odd_digits.h"
#include "engine/shared/table.h"
#include "engine/weierstrass/multiples.h"

_Static_assert(BATCH == 1, "the masks here are not by lane");

static NEVER_INLINE uint64_t fe_zero_mask(const fe *a, const group *g) {
  number value;
#if FE_DATA_WORDS
  fe_get(&value, a, &g->f);
#else
  fe normal; /* Zero is zero in Montgomery's form too. */
  fe_normalize(&normal, a, g->f.data);
  fe_get_lanes(&value, &normal, &g->curve->p.value);
#endif
  return number_zero_mask(&value);
}

/* Renes et al., remark 3. The identity, (0 : Y : 0), keeps its Y, which the plain map would clear. */
static inline void point_double_times_jacobian(point *p, unsigned times, const group *g) {
  const word is_identity = (word)fe_zero_mask(&p->at[2], g);
  if (A_IS_MINUS_THREE) {
    bos_double_homogeneous(p, is_identity, g->f.data);
    while (--times > 0) bos_double(p, g->f.data);
  } else {
    point_to_jacobian(p, is_identity, g->f.data);
    point_double_times(p, times, &g->k.at[0], g);
  }
  point_to_homogeneous(p, g->f.data);
}

/* Complete additions throughout, with complete doublings or with runs of Jacobian ones. */
static inline void window_complete(point *sum, point *table, const odd_scalars *k, int jacobian, const group *g) {
  const word *m = g->f.data;
  table[0] = *sum;
  point_double_complete(sum, &g->k, m);
  for (unsigned i = 1; i < ODD_MULTIPLES; i++) {
    table[i] = table[i - 1];
    point_add_complete(&table[i], sum, &g->k, m);
  }
  for (unsigned place = k->digits; place-- > 0;) {
    const odd_digit d = odd_digit_at(k, place);
    point entry;
    table_read(&entry, table, sizeof entry, ODD_MULTIPLES, d.index);
    fe_negate_if(&entry.at[1], d.negative, g);
    if (place + 1 == k->digits) {
      *sum = entry;
      continue;
    }
    if (jacobian) point_double_times_jacobian(sum, DIGIT_BITS, g);
    else
      for (unsigned i = 0; i < DIGIT_BITS; i++) point_double_complete(sum, &g->k, m);
    point_add_complete(sum, &entry, &g->k, m);
  }
}

static inline void point_select(point *p, uint64_t mask, const point *if_set, const group *g) {
  for (unsigned i = 0; i < 3; i++) fe_select(&p->at[i], &if_set->at[i], &p->at[i], (word)mask, g->f.data);
}

/* Bos et al., algorithm 19, or 18 if q has Z = 1; for a = -3. Any point with Z = 0 is the identity. */
static NEVER_INLINE void point_add_masked(point *p, const point *q, int mixed, const group *g) {
  const word *m = g->f.data;
  const point before = *p;
  meeting met;
  if (mixed) bos_meet_affine(&met, p, &(affine){{q->at[0], q->at[1]}}, m);
  else bos_meet(&met, p, q, m);
  const word distinct = (word) ~(fe_zero_mask(&met.at[2], g) & fe_zero_mask(&met.at[3], g));
  if (mixed) bos_finish_affine(p, &met, distinct, m);
  else bos_finish(p, &met, distinct, m);
  point_select(p, fe_zero_mask(&before.at[2], g), q, g);
  if (!mixed) point_select(p, fe_zero_mask(&q->at[2], g), &before, g);
}

/* Bos et al., algorithm 1 as they give it: a Chudnovsky table, and algorithm 11 or else 10 and 12; for a = -3. */
static inline void window_chudnovsky(point *sum, chudnovsky *table, const odd_scalars *k, int merged, const group *g) {
  const word *m = g->f.data;
  chain c;
  for (unsigned i = 0; i < ODD_MULTIPLES; i++) {
    if (i == 0) chain_begin(&c, sum, m);
    else chain_next(&c, m);
    fe *at = table[i].at;
    at[0] = c.at[0], at[1] = c.at[1];
    fe_multiply(&at[2], i == 0 ? &g->one : &table[i - 1].at[2], &c.at[4], m);
    fe_square(&at[3], &at[2], m);
    fe_multiply(&at[4], &at[2], &at[3], m);
  }
  for (unsigned place = k->digits; place-- > 0;) {
    const odd_digit d = odd_digit_at(k, place);
    const int first = place + 1 == k->digits, dedicated = !first && place > 0;
    chudnovsky entry;
    table_read(&entry, table, sizeof entry, ODD_MULTIPLES, d.index);
    for (unsigned i = dedicated && merged; !first && i < DIGIT_BITS; i++) bos_double(sum, m);
    if (dedicated) {
      (merged ? bos_double_add : bos_add)(sum, &entry, digit_mask(d.negative), m);
      continue;
    }
    point addend = {{entry.at[0], entry.at[1], entry.at[2]}};
    fe_negate_if(&addend.at[1], d.negative, g);
    if (first) *sum = addend;
    else point_add_masked(sum, &addend, 0, g);
  }
  point_to_homogeneous(sum, m);
}
