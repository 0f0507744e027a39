/*
 * [u]G + [v]P for a public key with a table, by two combs that share their few doublings. As in wnaf.h, the additions
 * are dedicated, and an exception leaves Z = 0.
 *
 * A table is this engine's bit, and then affine points in this engine's form. On a custom curve, the generator's
 * follow the key's, and each comb has a tooth fewer to make room.
 */
#pragma once

#include "base/once.h"
#include "engine/weierstrass/multiples.h"

_Static_assert(BATCH == 1, "the entries are read at public indexes, one point at a time");

#define KEY_ENTRY_BYTES (2 * sizeof(number))

typedef point comb_point;
typedef group comb_context;
#define comb_tooth(plus, minus, g) \
  (point_to_homogeneous(plus, (g)->f.data), *(minus) = *(plus), fe_negate_if(&(minus)->at[1], 1, g))
#define comb_add(sum, addend, g) point_add_complete(sum, addend, &(g)->k, (g)->f.data)
#define comb_double(power, times, g) point_double_times(power, times, &(g)->k.at[0], g)
#include "engine/shared/key_comb_sums.h"

/* No entry is the identity: its scalar is a power of two times an odd number that is shorter than r. */
static NEVER_INLINE void key_comb_build(uint8_t *out, point *power, comb_shape shape, const job *work, const group *g) {
  const word *m = g->f.data;
  const size_t mark = work->memory->used, count = COMB_TABLES * shape.entries;
  point *sums = TAKE(work->memory, point, count);
  key_comb_sums(sums, power, shape, g);

  /* Montgomery's trick, with each T holding the product of the Z before it. */
  fe running = g->one;
  for (size_t i = 0; i < count; i++) {
    sums[i].at[3] = running;
    fe_multiply(&running, &running, &sums[i].at[2], m);
  }
  fe_invert_vartime(&running, work, g);
  fe_enter(&running, &g->f); /* which fe_get then undoes */
  for (size_t i = count; i-- > 0;) {
    fe *at = sums[i].at;
    fe_multiply(&at[3], &at[3], &running, m);
    fe_multiply(&running, &running, &at[2], m);
    for (unsigned k = 0; k < 2; k++) {
      number value;
      fe_multiply(&at[k], &at[k], &at[3], m);
      fe_get(&value, &at[k], &g->f);
      copy_bytes(out + i * KEY_ENTRY_BYTES + k * sizeof value, &value, sizeof value);
    }
  }
  work->memory->used = mark;
}

static inline comb_shape key_comb_shape(const job *work) {
  return comb_shape_of((unsigned)work->curve->r.bits, KEY_COMB_TEETH - !work->named);
}

uint32_t JOIN(ENGINE, key_table)(const job *work) {
  const comb_shape shape = key_comb_shape(work);
  const uint64_t tag = ENGINE_BIT;
  uint8_t *entries = work->table_out + sizeof tag;
  group g;
  point p;
  group_open(&g, work->curve);
  copy_bytes(work->table_out, &tag, sizeof tag);
  point_load(&p, work->points, 1, &g);
  key_comb_build(entries, &p, shape, work, &g);
  if (!work->named) {
    generator_load(&p, &g);
    key_comb_build(entries + COMB_TABLES * shape.entries * KEY_ENTRY_BYTES, &p, shape, work, &g);
  }
  return ENGINE_BIT;
}

static inline const uint8_t *generator_comb(const uint8_t *key_entries, comb_shape shape, const job *work,
                                            const group *g) {
  static uint8_t tables[CURVE_SLOTS][KEY_TABLE_POINTS * KEY_ENTRY_BYTES];
  static once built[CURVE_SLOTS];
  if (!work->named) return key_entries + COMB_TABLES * shape.entries * KEY_ENTRY_BYTES;
  if (once_begin(&built[work->slot])) {
    point p;
    generator_load(&p, g);
    key_comb_build(tables[work->slot], &p, shape, work, g);
    once_end(&built[work->slot]);
  }
  return tables[work->slot];
}

uint32_t JOIN(ENGINE, key_comb_vartime)(const job *work) {
  uint64_t tag;
  copy_bytes(&tag, work->table, sizeof tag);
  *work->out = (projective){0};
  if (tag != ENGINE_BIT) return 0;

  group g;
  group_open(&g, work->curve);
  const comb_shape shape = key_comb_shape(work);
  const uint8_t *entries[2] = {work->table + sizeof tag, generator_comb(work->table + sizeof tag, shape, work, &g)};
  number scalars[2] = {*work->scalars, *work->base_scalar};
  unsigned flipped[2];
  for (unsigned i = 0; i < 2; i++) {
    flipped[i] = ~scalars[i].word[0] & 1;
    if (flipped[i]) number_subtract(&scalars[i], &work->curve->r.value, &scalars[i]);
  }

  point sum;
  for (unsigned round = shape.rounds; round-- > 0;) {
    for (unsigned step = 0; step < 2 * COMB_TABLES; step++) {
      const unsigned i = step % 2, column = comb_column_vartime(&scalars[i], shape, step / 2, round);
      const digit negative = (column ^ flipped[i]) & 1;
      number xy[2];
      affine entry;
      copy_bytes(xy, entries[i] + column / 2 * KEY_ENTRY_BYTES, sizeof xy);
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
