/*
 * Sums of a few public multiples, by interleaved width-w non-adjacent forms (Bos et al., algorithm 9), with each
 * scalar split in two where the curve has an endomorphism.
 *
 * No addition tests for its exceptions. Any of them leaves Z = 0 to the end, and the caller then starts again with
 * complete formulas; so a result with another Z is right.
 */
#pragma once

#include "base/once.h"
#include "engine/weierstrass/multiples.h"
#include "field/wnaf_digits.h"

_Static_assert(BATCH == 1, "the additions depend on the digits, so lanes cannot share them");

#ifdef GLV_DIMENSION
#include "field/glv.h"
#define WNAF_PARTS GLV_DIMENSION
#else
#define WNAF_PARTS 1
#endif

#define WNAF_WIDTH (FIELD_BITS > 400 ? 6 : 5)
#define WNAF_ENTRIES (1 << (WNAF_WIDTH - 2))
#if defined(GLV_DIMENSION) && defined(__x86_64__)
/* With half the doublings, the generator's additions weigh enough to pay for 128 KiB. */
#define WNAF_BASE_WIDTH 12
#else
#define WNAF_BASE_WIDTH 9
#endif
#define WNAF_BASE_ENTRIES (1 << (WNAF_BASE_WIDTH - 2))

typedef struct {
  wnaf_digits digits;
  const affine *table;
  int negative;
} wnaf_term;

/* After a point's table comes that of its image, if there is an endomorphism. */
static inline void table_add_image(affine *table MAYBE_UNUSED, unsigned count MAYBE_UNUSED,
                                   const group *g MAYBE_UNUSED) {
#ifdef GLV_DIMENSION
  static const number beta_value = GLV_BETA;
  fe beta;
  fe_set(&beta, &beta_value, &g->f);
  for (unsigned i = 0; i < count; i++) {
    table[count + i] = table[i];
    fe_multiply(&table[count + i].at[0], &table[i].at[0], &beta, g->f.data);
  }
#endif
}

static inline const affine *wnaf_base_table(const job *work, const group *g) {
  static ALIGNED(64) affine tables[CURVE_SLOTS][WNAF_PARTS * WNAF_BASE_ENTRIES];
  static once built[CURVE_SLOTS];
  affine *table = tables[work->slot];
  if (!once_begin(&built[work->slot])) return table;
  point base;
  generator_load(&base, g);
  affine_multiples(table, TAKE(work->memory, fe, WNAF_BASE_ENTRIES), WNAF_BASE_ENTRIES, &base, work, g);
  table_add_image(table, WNAF_BASE_ENTRIES, g);
  once_end(&built[work->slot]);
  return table;
}

/* Each point's table is scaled by the Z of all the others, so that they share their product. */
static inline const affine *wnaf_tables(isomorphism *curve, const job *work, const group *g) {
  const unsigned count = (unsigned)work->count;
  affine *tables = TAKE(work->memory, affine, count * WNAF_PARTS * WNAF_ENTRIES);
  fe *ratios = TAKE(work->memory, fe, count * WNAF_ENTRIES), own[WNAF_TERMS], scale;
  for (unsigned i = 0; i < count; i++) {
    point p;
    point_load(&p, &work->points[i], 1, g);
    odd_multiples(tables + i * WNAF_PARTS * WNAF_ENTRIES, ratios + i * WNAF_ENTRIES, WNAF_ENTRIES, &p, g);
    own[i] = g->one;
    if (count > 1) multiply_by_all(&own[i], ratios + i * WNAF_ENTRIES, WNAF_ENTRIES, g);
  }
  for (unsigned i = 0; i < count; i++) {
    affine *table = tables + i * WNAF_PARTS * WNAF_ENTRIES;
    scale = g->one;
    multiply_by_all(&scale, own, i, g);
    multiply_by_all(&scale, own + i + 1, count - i - 1, g);
    table_share_z(table, ratios + i * WNAF_ENTRIES, WNAF_ENTRIES, &scale, g);
    table_add_image(table, WNAF_ENTRIES, g);
  }
  isomorphism_set(curve, &scale, g);
  return tables;
}

/* Fills WNAF_PARTS terms. Returns how many places the longest takes. */
static NEVER_INLINE unsigned wnaf_terms_vartime(wnaf_term *terms, const number *k, const affine *table,
                                                unsigned width) {
  number parts[WNAF_PARTS] = {*k};
  unsigned places = 0;
#ifdef GLV_DIMENSION
  glv_decompose(parts, k);
#endif
  for (unsigned j = 0; j < WNAF_PARTS; j++) {
    terms[j].table = table + (j << (width - 2));
#ifdef GLV_DIMENSION
    terms[j].negative = glv_take_sign_vartime(&parts[j]);
#else
    terms[j].negative = 0;
#endif
    const unsigned taken = wnaf_recode_vartime(terms[j].digits, &parts[j], 0, number_length_vartime(&parts[j]), width);
    if (taken > places) places = taken;
  }
  return places;
}

uint32_t JOIN(ENGINE, wnaf_vartime)(const job *work) {
  const size_t mark = work->memory->used, count = work->count, scalars = count + (work->base_scalar != NULL);
  group g;
  isomorphism curve;
  group_init(&g, work->curve);
  const affine *tables = wnaf_tables(&curve, work, &g);
  wnaf_term *terms = TAKE(work->memory, wnaf_term, scalars * WNAF_PARTS);
  unsigned places = 0;
  for (size_t i = 0; i < scalars; i++) {
    const unsigned taken = i < count ? wnaf_terms_vartime(terms + i * WNAF_PARTS, &work->scalars[i],
                                                          tables + i * WNAF_PARTS * WNAF_ENTRIES, WNAF_WIDTH)
                                     : wnaf_terms_vartime(terms + i * WNAF_PARTS, work->base_scalar,
                                                          wnaf_base_table(work, &g), WNAF_BASE_WIDTH);
    if (taken > places) places = taken;
  }
#if WNAF_BASE_WIDTH > 9
  /* The generator's table is too large for the nearest cache. */
  for (size_t i = count * WNAF_PARTS; i < scalars * WNAF_PARTS; i++) {
    for (unsigned place = 0; place < places; place++)
      __builtin_prefetch(&terms[i].table[__builtin_abs(terms[i].digits[place]) / 2]);
  }
#endif

  point sum = {0};
  unsigned owed = 0; /* doublings */
  int begun = 0;
  for (unsigned place = places; place-- > 0; owed += place > 0) {
    for (size_t i = 0; i < scalars * WNAF_PARTS; i++) {
      const int value = terms[i].digits[place];
      if (value == 0) continue;
      const affine *entry = &terms[i].table[__builtin_abs(value) / 2];
      const digit negative = (value < 0) ^ terms[i].negative;
      const int is_base = i >= count * WNAF_PARTS;
      if (!begun) {
        affine first = *entry;
        if (is_base) affine_rescale(&first, &curve.z, g.f.data);
        point_from_entry(&sum, &first, negative, &g);
      } else if (owed > 0 && !is_base) {
        if (owed > 1) point_double_times(&sum, owed - 1, &curve.a, &g);
        point_double_add(&sum, entry, digit_mask(negative), g.f.data);
      } else {
        if (owed > 0) point_double_times(&sum, owed, &curve.a, &g);
        if (is_base) point_add_scaled(&sum, entry, &curve.z, digit_mask(negative), g.f.data);
        else point_add_affine(&sum, entry, digit_mask(negative), g.f.data);
      }
      begun = 1;
      owed = 0;
    }
  }
  if (owed > 0) point_double_times(&sum, owed, &curve.a, &g);
  point_return(&sum, &curve, &g);
  point_store(work->out, 1, &sum, &g);
  work->memory->used = mark; /* All of it is public. */
  return ENGINE_BIT;
}
