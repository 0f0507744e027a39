/* One point across eight lanes. Its formulas are complete, so these methods need no argument about exceptions. */
#pragma once

#include "base/once.h"
#include "engine/shared/odd_digits.h"
#include "engine/shared/table.h"
#include "engine/weierstrass/elements.h"
#include "engine/weierstrass/job.h"
#include "field/wnaf_digits.h"

#define OCTET_WNAF_WIDTH 6
#define OCTET_BASE_WIDTH 9

typedef struct {
  field f;
  fe constant;
} octet_group;

static NEVER_INLINE void fe_from_four(fe *out, const number values[4], const field *f) {
  NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) fe_set_lane(out, lane, &values[lane % 4]);
  fe_enter(out, f);
}

static NEVER_INLINE void octet_group_init(octet_group *g, const curve *c) {
  number values[] = {NUMBER_ONE, NUMBER_ONE, NUMBER_ONE, c->b};
  number_halve(&values[3], &c->p.value);
  field_init(&g->f, &c->p);
  fe_from_four(&g->constant, values, &g->f);
}

static NEVER_INLINE void octet_load(octet *p, const number *x, const number *y, const number *z, const octet_group *g) {
  fe lanes;
  fe_from_four(&lanes, (number[]){*x, *y, *z, *z}, &g->f);
  octet_enter(p, &lanes, &g->constant, g->f.data);
}

static inline void octet_identity(octet *p, const octet_group *g) {
  octet_load(p, &NUMBER_ZERO, &NUMBER_ONE, &NUMBER_ZERO, g);
}

static NEVER_INLINE void octet_store(projective *to, const octet *p, const octet_group *g) {
  fe lanes;
  number values[WORD_LANES];
  octet_leave(&lanes, p, g->f.data);
  fe_get(values, &lanes, &g->f);
  copy_bytes(to, values, sizeof *to);
}

/* P, 3P, 5P, ... */
static NEVER_INLINE void octet_multiples(octet *table, unsigned count, const number *x, const number *y,
                                         const octet_group *g) {
  octet_load(&table[0], x, y, &NUMBER_ONE, g);
  octet twice = table[0];
  octet_double(&twice, g->f.data);
  NOT_UNROLLED for (unsigned i = 1; i < count; i++) {
    table[i] = table[i - 1];
    octet_add(&table[i], &twice, &g->constant, SPLAT(0), g->f.data);
  }
}

uint32_t JOIN(ENGINE, multiply)(const job *work) {
  octet_group g;
  octet_group_init(&g, work->curve);
  octet *table = TAKE(work->memory, octet, ODD_MULTIPLES), sum, entry;
  for (size_t i = 0; i < work->count; i++) {
    odd_scalars k;
    odd_scalars_load(&k, &work->scalars[i], 1, &work->curve->r);
    octet_multiples(table, ODD_MULTIPLES, &work->points[i].x, &work->points[i].y, &g);
    octet_identity(&sum, &g);
    NOT_UNROLLED for (unsigned place = k.digits; place-- > 0;) {
      const odd_digit d = odd_digit_at(&k, place);
      table_read(&entry, table, sizeof entry, ODD_MULTIPLES, d.index);
      octet_add(&sum, &entry, &g.constant, digit_mask(d.negative), g.f.data);
      NOT_UNROLLED for (unsigned j = 0; place > 0 && j < DIGIT_BITS; j++) octet_double(&sum, g.f.data);
    }
    octet_store(&work->out[i], &sum, &g);
  }
  return ENGINE_BIT;
}

static inline const octet *octet_base_table(const job *work, const octet_group *g) {
  static octet tables[CURVE_SLOTS][1 << (OCTET_BASE_WIDTH - 2)];
  static once built[CURVE_SLOTS];
  if (once_begin(&built[work->slot])) {
    octet_multiples(tables[work->slot], COUNT_OF(tables[0]), &work->curve->x, &work->curve->y, g);
    once_end(&built[work->slot]);
  }
  return tables[work->slot];
}

uint32_t JOIN(ENGINE, wnaf_vartime)(const job *work) {
  const size_t mark = work->memory->used, count = work->count, terms = count + (work->base_scalar != NULL);
  octet_group g;
  octet_group_init(&g, work->curve);
  const octet *tables[WNAF_TERMS + 1];
  wnaf_digits *digits = TAKE(work->memory, wnaf_digits, terms);
  unsigned places = 0;
  for (size_t i = 0; i < terms; i++) {
    if (i < count) {
      octet *table = TAKE(work->memory, octet, 1 << (OCTET_WNAF_WIDTH - 2));
      octet_multiples(table, 1 << (OCTET_WNAF_WIDTH - 2), &work->points[i].x, &work->points[i].y, &g);
      tables[i] = table;
    } else {
      tables[i] = octet_base_table(work, &g);
    }
    const number *k = i < count ? &work->scalars[i] : work->base_scalar;
    const unsigned taken =
        wnaf_recode_vartime(digits[i], k, 0, number_length_vartime(k), i < count ? OCTET_WNAF_WIDTH : OCTET_BASE_WIDTH);
    if (taken > places) places = taken;
  }

  octet sum;
  octet_identity(&sum, &g);
  for (unsigned place = places; place-- > 0;) {
    for (size_t i = 0; i < terms; i++) {
      const int value = digits[i][place];
      if (value != 0)
        octet_add(&sum, &tables[i][__builtin_abs(value) / 2], &g.constant, digit_mask(value < 0), g.f.data);
    }
    if (place > 0) octet_double(&sum, g.f.data);
  }
  octet_store(work->out, &sum, &g);
  work->memory->used = mark; /* All of it is public. */
  return ENGINE_BIT;
}
