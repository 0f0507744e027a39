/*
 * Sums of many public multiples, by the method of engine/shared/bucket_lanes.h.
 *
 * The running sums use dedicated additions. They start from [2^64]G, taken away again at the end, so that a point that
 * comes twice or a sum that passes through the identity is no exception. If one is met all the same, the window's
 * total is (0 : 0 : 0), which complete additions keep.
 */
#pragma once

#include "engine/weierstrass/multiples.h"

#ifdef GLV_DIMENSION
#include "field/glv.h"
#define BUCKET_PARTS GLV_DIMENSION
#else
#define BUCKET_PARTS 1
#endif

#define BUCKET_OFFSET_DOUBLINGS 64

typedef running_sum bucket_sum;
typedef affine bucket_addend;
#define bucket_add running_sum_add

#include "engine/shared/bucket_lanes.h"

/* Fills `scalars` and `addends`, with an endomorphism in two short terms for each long one. Returns how many. */
static inline size_t bucket_terms_vartime(number *scalars, affine *addends, const job *work, const group *g) {
  size_t count = 0;
  for (size_t first = 0; first < work->count; first += BATCH) {
    affine loaded[2 * BUCKET_PARTS]; /* each image, and its negative */
    coordinates_load(loaded[0].at, 2, work->points + first, work->count - first, g);
#ifdef GLV_DIMENSION
    static const number beta = GLV_BETA;
    loaded[2] = loaded[0];
    fe_set(&loaded[2].at[0], &beta, &g->f);
    fe_multiply(&loaded[2].at[0], &loaded[2].at[0], &loaded[0].at[0], g->f.data);
    for (unsigned j = 0; j < 4; j += 2) {
      loaded[j + 1].at[0] = loaded[j].at[0];
      fe_negate(&loaded[j + 1].at[1], &loaded[j].at[1], g->f.data);
    }
#endif
    for (unsigned item = 0; item < smaller(BATCH, work->count - first); item++) {
      number parts[BUCKET_PARTS] = {work->scalars[first + item]};
#ifdef GLV_DIMENSION
      if (number_length_vartime(&parts[0]) > GLV_BITS) glv_decompose(parts, &work->scalars[first + item]);
#endif
      for (unsigned j = 0; j < BUCKET_PARTS; j++) {
        if (number_zero_mask(&parts[j])) continue;
        unsigned image = 2 * j;
#ifdef GLV_DIMENSION
        image += (unsigned)glv_take_sign_vartime(&parts[j]);
#endif
        item_copy(addends[count / BATCH].at, count % BATCH, loaded[image].at, item, 2);
        scalars[count++] = parts[j];
      }
    }
  }
  return count;
}

/* Fewer do not repay their inversion. */
#define LEAST_PAIRS 32

/*
 * Replaces neighbours whose digits have one size by their affine sums, which share an inversion and so take 6 products
 * each where the running sum's take 10. They go in `addends` from `next` on. Returns how many there are: none, with
 * nothing changed, if there would be few or the two points of one have the same x.
 */
static inline size_t bucket_merge_vartime(bucket_lane *lane, affine *addends, size_t next, fe *gaps_before,
                                          const job *work, const group *g) {
  uint16_t *order = lane->order, *at_least = lane->at_least;
  if (at_least[1] < 2 * LEAST_PAIRS + lane->next_size) return 0;
  size_t pairs = 0;
  affine_sum sum;
  sum.at[2] = g->one;
  for (unsigned size = 1; size <= lane->next_size; size++) {
    for (unsigned end = at_least[size]; end >= at_least[size + 1] + 2u; end -= 2) {
      gaps_before[pairs++] = sum.at[2];
      affine_gather_gap(&sum.at[2], &addends[order[end - 2] / 2], &addends[order[end - 1] / 2], g->f.data);
    }
  }
  if (fe_invert_vartime(&sum.at[2], work, g)) return 0;

  /* The same pairs in reverse. A sum keeps the sign of its first term. */
  for (unsigned size = lane->next_size, from = 0, to = 0, left = (unsigned)pairs; size > 0; size--) {
    if ((at_least[size] - from) % 2) order[to++] = order[from++];
    for (; from < at_least[size]; from += 2) {
      const unsigned first = order[from], second = order[from + 1];
      sum.at[3] = gaps_before[--left];
      affine_add(&sum, &addends[first / 2], &addends[second / 2], SPLAT(0) - SPLAT((first ^ second) & 1), g->f.data);
      copy_bytes(addends[next].at, sum.at, sizeof addends->at);
      order[to++] = (uint16_t)(2 * next++ + first % 2);
    }
    at_least[size] = (uint16_t)to;
  }
  return pairs;
}

uint32_t JOIN(ENGINE, buckets_vartime)(const job *work) {
  const size_t mark = work->memory->used, most = BUCKET_PARTS * work->count;
  const unsigned sizes = 1u << (work->bits - 1);
  group g;
  group_init(&g, work->curve);
  const word *m = g.f.data;
  number *scalars = TAKE(work->memory, number, most);
  const size_t most_sums = BATCH == 1 ? most : 0; /* each merge leaves a term fewer; lanes do not merge */
  affine *addends = TAKE(work->memory, affine, most / BATCH + 1 + most_sums);
  fe *gaps_before = TAKE(work->memory, fe, most_sums / 2);
  running_sum *copies = TAKE(work->memory, running_sum, sizes), start;
  bucket_lane lanes[BATCH];
  bucket_terms terms = {scalars, bucket_terms_vartime(scalars, addends, work, &g), work->bits, NULL};
  bucket_lanes_init(lanes, &terms, work->memory);

  point offsets;
  generator_load(&offsets, &g);
  point_double_times(&offsets, BUCKET_OFFSET_DOUBLINGS, &g.k.at[0], &g);
  start.at[0] = offsets.at[0], start.at[1] = offsets.at[1];
  fe_square(&start.at[2], &offsets.at[2], m);
  fe_multiply(&start.at[3], &start.at[2], &offsets.at[2], m);
  point_double_times(&offsets, work->bits - 1, &g.k.at[0], &g);
  point_to_homogeneous(&offsets, m);
  fe_negate(&offsets.at[1], &offsets.at[1], m);

#ifdef GLV_DIMENSION
  const unsigned windows = GLV_BITS / work->bits + 1;
#else
  const unsigned windows = (unsigned)work->curve->r.bits / work->bits + 1;
#endif
  for (unsigned window = 0; window < windows; window += BATCH) {
    NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) bucket_sort_vartime(&lanes[item], &terms, window + item);
    for (size_t next = terms.count, sums = BATCH == 1; sums > 0; next += sums)
      sums = bucket_merge_vartime(lanes, addends, next, gaps_before, work, &g);
    bucket_pass_vartime(lanes, copies, addends, &start, m);
    point total = offsets, copy;
    NOT_UNROLLED for (unsigned size = 0; size < sizes; size++) {
      running_sum_end(&copy, &copies[size], m);
      point_add_complete(&total, &copy, &g.k, m);
    }
    point_store(work->out + window, windows - window, &total, &g);
  }
  *work->windows = windows;
  work->memory->used = mark; /* All of it is public. */
  return ENGINE_BIT;
}
