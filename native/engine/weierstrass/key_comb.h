/*
 * Multiples of a public key from its comb. [u]G + [v]P takes two combs that share their few doublings. As in wnaf.h,
 * its additions are dedicated, and an exception leaves Z = 0. [k]P, for a secret k, adds and doubles by the complete
 * formulas alone, so it meets no exception.
 *
 * A table is affine points in this engine's representation. On a custom curve, the generator's
 * follow the key's, and each comb has a tooth fewer to make room.
 */
#pragma once

#include "base/once.h"
#include "engine/shared/comb_scan.h"
#include "engine/weierstrass/multiples.h"

_Static_assert(BATCH == 1, "each item has a table of its own");

typedef point comb_point;
typedef group comb_context;
#define comb_tooth(plus, minus, g) \
  (point_to_homogeneous(plus, (g)->f.data), *(minus) = *(plus), fe_negate_if(&(minus)->at[1], 1, g))
#define comb_add(sum, addend, g) point_add_complete(sum, addend, &(g)->k, (g)->f.data)
#define comb_double(power, times, g) point_double_times(power, times, &(g)->k.at[0], g)
#include "engine/shared/key_comb_sums.h"

/* No entry is the identity: its scalar is a power of two times an odd number that is shorter than r. */
static NEVER_INLINE void key_comb_build(number *out, point *power, comb_shape shape, const job *work, const group *g) {
  const word *m = g->f.data;
  const size_t mark = work->memory->used, count = COMB_TABLES * shape.entries;
  point *sums = TAKE(work->memory, point, count);
  key_comb_sums(sums, power, shape, g);
  fe *inverses = TAKE(work->memory, fe, count),
     *product = fe_trick_begin(inverses, &sums->at[2], sizeof(point), count, m);
  fe_invert_vartime(product, work, g);
  fe_enter(product, &g->f); /* fe_get undoes this, so the entries stay in the engine's representation. */
  fe_trick_end(inverses, &sums->at[2], sizeof(point), count, m);
  for (size_t i = 0; i < 2 * count; i++) {
    fe *coordinate = &sums[i / 2].at[i % 2];
    fe_multiply(coordinate, coordinate, &inverses[i / 2], m);
    fe_get(&out[i], coordinate, &g->f);
  }
  work->memory->used = mark;
}

/* A toy curve gets fewer teeth, so that the entries' odd numbers stay shorter than r. */
static NEVER_INLINE comb_shape key_comb_shape(const job *work) {
  const unsigned bits = (unsigned)work->curve->r.bits;
  return comb_shape_of(bits, bits < 128 ? 2 : KEY_COMB_TEETH - !work->named);
}

uint32_t JOIN(ENGINE, key_table)(const job *work) {
  const comb_shape shape = key_comb_shape(work);
  number *entries = (number *)work->table->entries;
  group g;
  point p;
  group_init(&g, work->curve);
  point_load(&p, work->points, 1, &g);
  key_comb_build(entries, &p, shape, work, &g);
  if (!work->named) {
    generator_load(&p, &g);
    key_comb_build(entries + COMB_TABLES * shape.entries * 2, &p, shape, work, &g);
  }
  return ENGINE_BIT;
}

static inline const number *generator_comb(const number *key_entries, comb_shape shape, const job *work,
                                           const group *g) {
  static number tables[CURVE_SLOTS][KEY_TABLE_POINTS * 2];
  static once built[CURVE_SLOTS];
  if (!work->named) return key_entries + COMB_TABLES * shape.entries * 2;
  if (once_begin(&built[work->slot])) {
    point p;
    generator_load(&p, g);
    key_comb_build(tables[work->slot], &p, shape, work, g);
    once_end(&built[work->slot]);
  }
  return tables[work->slot];
}

uint32_t JOIN(ENGINE, key_comb_vartime)(const job *work) {
  group g;
  group_init(&g, work->curve);
  const comb_shape shape = key_comb_shape(work);
  const number *key = (const number *)work->table->entries, *entries[2] = {key, generator_comb(key, shape, work, &g)};
  number scalars[2];
  unsigned flipped[2];
  NOT_UNROLLED for (unsigned i = 0; i < 2; i++) flipped[i] =
      scalar_make_odd(&scalars[i], i ? work->base_scalar : work->scalars, &work->curve->r);

  point sum;
  for (unsigned round = shape.rounds; round-- > 0;) {
    for (unsigned step = 0; step < 2 * COMB_TABLES; step++) {
      const unsigned i = step % 2, column = comb_column(&scalars[i], shape, step / 2, round);
      const digit negative = (column ^ flipped[i]) & 1;
      const number *xy = entries[i] + (step / 2 * shape.entries + column / 2) * 2;
      affine entry;
      for (unsigned k = 0; k < 2; k++) fe_set_lane(&entry.at[k], 0, &xy[k]);
      if (step > 0) point_add_affine(&sum, &entry, digit_mask(negative), g.f.data);
      else if (round + 1 < shape.rounds) point_double_add(&sum, &entry, digit_mask(negative), g.f.data);
      else point_from_entry(&sum, &entry, negative, &g);
    }
  }
  point_to_homogeneous(&sum, g.f.data);
  point_store(work->out, 1, &sum, &g);
  return ENGINE_BIT;
}

uint32_t JOIN(ENGINE, key_comb)(const job *work) {
  const comb_shape shape = key_comb_shape(work);
  group g;
  group_init(&g, work->curve);
  ALIGNED(64) number xy[2], k;
  const unsigned flipped = scalar_make_odd(&k, work->scalars, &work->curve->r);
  point sum = {0}, copy;
  affine entry;
  sum.at[1] = g.one;
  NOT_UNROLLED for (unsigned step = COMB_TABLES * shape.rounds; step-- > 0;) {
    const unsigned table = step % COMB_TABLES, column = comb_column(&k, shape, table, step / COMB_TABLES) ^ flipped;
    comb_scan(xy, 2, (const number *)work->table->entries + table * shape.entries * 2, shape.entries, column / 2);
    NOT_UNROLLED for (unsigned i = 0; i < 2; i++) fe_set_lane(&entry.at[i], 0, &xy[i]);
    point_add_affine_complete(&sum, &entry, &g.k, digit_mask(column & 1), g.f.data);
    if (table > 0 || step == 0) continue;
    copy = sum;
    point_add_complete(&sum, &copy, &g.k, g.f.data);
  }
  point_store(work->out, 1, &sum, &g);
  return ENGINE_BIT;
}
