/* Scalar digits and masks, the same to the group code however items lie in lanes. */
#pragma once

#include "field/number.h"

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
static ALWAYS_INLINE word digit_mask(digit bit) { return lane_masks(bit); }
#endif

/* A short batch repeats its last item in the lanes that are left. */
static inline size_t item_in_lane(size_t lane, size_t count) { return smaller(lane, count - 1); }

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
