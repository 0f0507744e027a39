/*
 * Fixed-base multiplication with a table for every digit, so with no doublings, from the lowest digit up.
 *
 * That order is what lets the additions be dedicated, where a comb's must be complete. Before digit j the sum is [s]G
 * for an odd s below 32^j in size, and the addend is [d 32^j]G. So s + d 32^j and s - d 32^j are odd and below 32^(j+1)
 * in size, which is less than r for all but the last digit. That one is complete.
 *
 * A batch first adds neighbours in affine pairs, then those sums in pairs, and so on. One inversion serves all the
 * pairs of a round, so an addition takes 6 products where the running sum's takes 10. The digits from i up to j sum to
 * an odd multiple of 32^i that is below 32^j in size. Two neighbouring sums have other powers of two in them, so they
 * are neither equal nor opposite, as integers or, as above, mod r. That holds for any scalar, so no item can spoil the
 * inversion.
 */
#pragma once

#define PACKED_ELEMENTS 2

#include "base/once.h"
#include "engine/shared/odd_digits.h"
#include "engine/shared/packed_table.h"
#include "engine/weierstrass/multiples.h"

_Static_assert(ODD_MULTIPLES == ROW_ENTRIES, "a row holds one digit's multiples");

#if BATCH == 8
#include "engine/weierstrass/rows_in_lanes.h"
#else
static NEVER_INLINE void fixed_base_build(packed_row *rows, const job *work, const group *g) {
  const size_t mark = work->memory->used;
  affine *table = TAKE(work->memory, affine, ODD_MULTIPLES);
  fe *ratios = TAKE(work->memory, fe, ODD_MULTIPLES);
  point power;
  generator_load(&power, g);
  for (unsigned place = 0; place < DIGITS_OF(g->curve->r.bits); place++) {
    affine_multiples(table, ratios, ODD_MULTIPLES, &power, work, g);
    NOT_UNROLLED for (unsigned i = 0; i < ODD_MULTIPLES; i++) packed_write(&rows[place], i, table[i].at, 0);
    point_double_times(&power, DIGIT_BITS, &g->k.at[0], g);
  }
  work->memory->used = mark; /* The table is public: this scratch needs no wiping. */
}
#endif

/* Returns 1 where the entry is to be negated. */
static inline digit term_read(affine *entry, const packed_row *rows, const odd_scalars *k, unsigned place) {
  const odd_digit d = odd_digit_at(k, place);
  packed_read(entry->at, &rows[place], d.index);
  return d.negative;
}

/* The terms of each digit but the last, for a vector of items after another. A sum keeps the sign of its first term. */
typedef struct {
  affine *points;
  digit *negative;
  unsigned stride; /* the digits that each sum stands for */
} paired_terms;

/* Fewer in a round do not repay its inversions. Four lanes gain only if they share one, and many terms fit at once. */
#define LEAST_AFFINE_PAIRS (IS_AVX2_BATCH ? 32 : 64)
#define ADDS_IN_PAIRS (BATCH <= 2 || (IS_AVX2_BATCH && NUMBER_WORDS == 4))
#define TERMS_BYTES (192 * 1024)
_Static_assert(TERMS_BYTES / sizeof(affine) >= DIGITS_OF(LONGEST_ORDER_BITS), "one vector of items fits");

static inline void add_in_pairs(paired_terms *terms, size_t vectors, unsigned places, const job *work, const group *g) {
  fe *gaps_before = TAKE(work->memory, fe, vectors * (places / 2));
  for (unsigned s = 1;; terms->stride = s *= 2) {
    const unsigned pairs = (places + s - 1) / (2 * s);
    if (vectors * pairs < LEAST_AFFINE_PAIRS) return;
    affine_sum sum;
    sum.at[2] = g->one;
    fe *gap = gaps_before;
    for (affine *row = terms->points; row < terms->points + vectors * places; row += places) {
      NOT_UNROLLED for (unsigned i = 0; i < pairs; i++) {
        fe_copy(gap++, &sum.at[2]);
        affine_gather_gap(&sum.at[2], &row[2 * s * i], &row[2 * s * i + s], g->f.data);
      }
    }
    fe_invert_together(&sum.at[2], work->invert, g);
    for (size_t vector = vectors; vector-- > 0;) {
      NOT_UNROLLED for (unsigned i = pairs; i-- > 0;) {
        const size_t first = vector * places + 2 * s * i;
        const word negative = digit_mask(terms->negative[first] ^ terms->negative[first + s]);
        fe_copy(&sum.at[3], --gap);
        affine_add(&sum, &terms->points[first], &terms->points[first + s], negative, g->f.data);
#if IS_AVX2_BATCH
        UNROLLED for (unsigned k = 0; k < 2; k++) fe_copy(&terms->points[first].at[k], &sum.at[k]);
#else
        copy_bytes(&terms->points[first], sum.at, sizeof(affine));
#endif
      }
    }
  }
}

/* With a stride of 1, there are no `terms`: each is read as it is needed. */
static inline void fixed_base(point *out, const packed_row *rows, const odd_scalars *k, const paired_terms *terms,
                              size_t first, const group *g) {
  running_sum sum;
  affine entry;
  NOT_UNROLLED for (unsigned place = 0; place + 1 < k->digits; place += terms->stride) {
    const affine *term = terms->stride > 1 ? &terms->points[first + place] : &entry;
    const digit negative = terms->stride > 1 ? terms->negative[first + place] : term_read(&entry, rows, k, place);
    if (place > 0) running_sum_add(&sum, term, digit_mask(negative), g->f.data);
    else running_sum_begin(&sum, term, negative, g);
  }
  const digit negative = term_read(&entry, rows, k, k->digits - 1);
  running_sum_end(out, &sum, g->f.data);
  point_add_affine_complete(out, &entry, &g->k, digit_mask(negative), g->f.data);
}

uint32_t JOIN(ENGINE, fixed_base)(const job *work) {
  static packed_row tables[CURVE_SLOTS][DIGITS_OF(LONGEST_ORDER_BITS)];
  static once built[CURVE_SLOTS];
  packed_row *rows = tables[work->slot];
  group g;
  group_init(&g, work->curve);
  if (once_begin(&built[work->slot])) {
    fixed_base_build(rows, work, &g);
    once_end(&built[work->slot]);
  }
#if BATCH == 8
  const job vectors_only = multiply_remainder(rows, work, &g);
  work = &vectors_only;
#endif
  const unsigned places = DIGITS_OF(work->curve->r.bits) - 1;
  const size_t mark = work->memory->used;
  uint32_t ran = ENGINE_BIT;
  for (size_t done = 0, vectors; done < work->count; done += vectors * BATCH) {
    vectors = smaller((work->count - done + BATCH - 1) / BATCH, TERMS_BYTES / sizeof(affine) / places);
    paired_terms terms = {.stride = 1};
    odd_scalars k;
    if (ADDS_IN_PAIRS && vectors * (places / 2) >= LEAST_AFFINE_PAIRS) {
      ran |= AFFINE_PAIRS_BIT;
      terms.points = TAKE(work->memory, affine, vectors * places);
      terms.negative = TAKE(work->memory, digit, vectors * places);
      for (size_t i = done, at = 0; at < vectors * places; i += BATCH) {
        odd_scalars_load(&k, work->scalars + i, work->count - i, &work->curve->r);
        NOT_UNROLLED for (unsigned place = 0; place < places; place++, at++) {
          terms.negative[at] = term_read(&terms.points[at], rows, &k, place);
        }
      }
      add_in_pairs(&terms, vectors, places, work, &g);
    }
    for (size_t vector = 0, i = done; vector < vectors; vector++, i += BATCH) {
      point sum;
      odd_scalars_load(&k, work->scalars + i, work->count - i, &work->curve->r);
      fixed_base(&sum, rows, &k, &terms, vector * places, &g);
      point_store(work->out + i, work->count - i, &sum, &g);
    }
    wipe(work->memory->bytes + mark, work->memory->used - mark);
    work->memory->used = mark;
  }
  return ran;
}
