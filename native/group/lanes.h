/* What makes the group code the same for every engine: points, scalar digits and masks, however they lie in lanes. */
#pragma once

#include "field/element.h"
#include "group/job.h"

/* Items in one operation. A `digit` holds a small integer for each. */
#if ENGINE_QUAD || WORD_LANES == 1
#define BATCH 1
typedef uint64_t digit;
#define ITEM(value, item) (*((void)(item), &(value)))
static ALWAYS_INLINE word digit_mask(digit bit) { return SPLAT(mask_from_bit(bit)); }
#else
#define BATCH WORD_LANES
typedef word digit;
#define ITEM LANE
static ALWAYS_INLINE word digit_mask(digit bit) {
  /* A barrier through memory: inline assembly on a vector crashes Clang for wasm. */
  volatile word hidden = -bit;
  return hidden;
}
#endif

/* A short batch repeats its last item in the lanes that are left. */
static inline size_t item_in_lane(size_t lane, size_t count) { return smaller(lane, count - 1); }

static NEVER_INLINE MAYBE_UNUSED void point_load(point *p, const extended *from, size_t count) {
  NOT_UNROLLED for (unsigned k = 0; k < 4; k++) {
    NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
      fe_set_lane(&p->at[ENGINE_QUAD ? 0 : k], ENGINE_QUAD ? k : item, &from[item_in_lane(item, count)].at[k]);
    }
  }
}

/* Stores the first `coordinates` of each item, at least. */
static NEVER_INLINE MAYBE_UNUSED void point_store(extended *to, size_t count, const point *p, unsigned coordinates) {
#if ENGINE_QUAD
  (void)count, (void)coordinates;
  fe_get(to->at, &p->at[0]);
#else
  NOT_UNROLLED for (unsigned k = 0; k < coordinates; k++) {
    number values[BATCH];
    fe_get(values, &p->at[k]);
    for (size_t item = 0; item < smaller(count, BATCH); item++) to[item].at[k] = values[item];
  }
#endif
}

/* A formula's constant operand: four lanes for a quad engine, and the last of them for the others. */
static inline void given_load(fe *given, const extended *values) {
  for (unsigned lane = 0; lane < WORD_LANES; lane++) fe_set_lane(given, lane, &values->at[ENGINE_QUAD ? lane : 3]);
  fe_to_factor(given, given);
}

/* Each item's scalar in 32-bit pieces, so that all lanes give up a bit together. */
typedef struct {
  digit piece[2 * NUMBER_WORDS];
} lane_scalars;

static inline void lane_scalar_set(lane_scalars *scalars, unsigned item, const number *value) {
  for (unsigned i = 0; i < COUNT_OF(scalars->piece); i++) {
    ITEM(scalars->piece[i], item) = number_bits(value, 32 * i, 32);
  }
}

static inline void lane_scalars_load(lane_scalars *scalars, const number *from, size_t count) {
  NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
    lane_scalar_set(scalars, item, &from[item_in_lane(item, count)]);
  }
}

/* Zero outside the number, on either side. */
static ALWAYS_INLINE digit scalar_bit(const lane_scalars *scalars, unsigned position) {
  return position < NUMBER_BITS ? scalars->piece[position / 32] >> (position % 32) & 1 : (digit){0};
}
