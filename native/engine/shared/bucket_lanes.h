/*
 * Sums of many public multiples, by Pippenger's method with one window of digits in each lane.
 *
 * A lane visits its terms from the largest digit down and keeps one running sum. A copy of that sum, taken after the
 * last term of each size, counts a term once for each size up to its own. So the copies add up to the window's total,
 * and the running sums never leave their lanes.
 *
 * The form defines bucket_sum, bucket_addend and bucket_add.
 */
#pragma once

#include "base/scratch.h"
#include "engine/shared/digits.h"

#define BUCKET_MOST_BITS 7
#define BUCKET_MOST_SIZE (1 << (BUCKET_MOST_BITS - 1))

typedef struct {
  uint16_t *order;                         /* twice each term's index, plus 1 if its digit is negative */
  uint16_t at_least[BUCKET_MOST_SIZE + 2]; /* how many digits have at least this size */
  unsigned next_size;
} bucket_lane;

typedef struct {
  const number *scalars;
  size_t count;
  unsigned bits; /* in a window */
  int8_t *digits;
} bucket_terms;

static inline void bucket_lanes_init(bucket_lane lanes[BATCH], bucket_terms *terms, scratch *memory) {
  terms->digits = TAKE(memory, int8_t, terms->count);
  for (unsigned item = 0; item < BATCH; item++) lanes[item].order = TAKE(memory, uint16_t, terms->count);
}

/* Booth's digit, from -2^(bits - 1) to 2^(bits - 1). */
static inline int signed_digit_vartime(const number *k, unsigned position, unsigned bits) {
  const int with_bit_below = (int)(position > 0 ? number_bits(k, position - 1, bits + 1) : 2 * number_bits(k, 0, bits));
  return ((with_bit_below + 1) >> 1) - (with_bit_below >> bits << bits);
}

static NEVER_INLINE void bucket_sort_vartime(bucket_lane *lane, const bucket_terms *terms, unsigned window) {
  int8_t *digits = terms->digits;
  uint16_t cursor[BUCKET_MOST_SIZE + 1] = {0};
  for (size_t i = 0; i < terms->count; i++) {
    digits[i] = (int8_t)signed_digit_vartime(&terms->scalars[i], window * terms->bits, terms->bits);
    cursor[__builtin_abs(digits[i])]++;
  }
  lane->next_size = 1u << (terms->bits - 1);
  lane->at_least[lane->next_size + 1] = 0;
  for (unsigned size = lane->next_size + 1; size-- > 0;) {
    lane->at_least[size] = lane->at_least[size + 1] + cursor[size];
    cursor[size] = lane->at_least[size + 1];
  }
  for (size_t i = 0; i < terms->count; i++) {
    lane->order[cursor[__builtin_abs(digits[i])]++] = (uint16_t)(2 * i + (digits[i] < 0));
  }
}

static NEVER_INLINE void item_copy(fe *to, unsigned to_item, const fe *from, unsigned from_item, size_t elements) {
  NOT_UNROLLED for (size_t k = 0; k < elements; k++) {
    UNROLLED_NATIVELY for (unsigned i = 0; i < FE_LIMBS; i++) ITEM(to[k].limb[i], to_item) =
        ITEM(from[k].limb[i], from_item);
  }
}

/* Each vector is put together in a register, since one that is stored lane by lane cannot be read again at once. */
static inline void addend_gather(bucket_addend *to, const bucket_addend *addends, const unsigned terms[BATCH]) {
  NOT_UNROLLED for (size_t k = 0; k < COUNT_OF(to->at); k++) {
    NOT_UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) {
      word limb = {0};
      UNROLLED for (unsigned item = 0; item < BATCH; item++) {
        ITEM(limb, item) = ITEM(addends[terms[item] / BATCH].at[k].limb[i], terms[item] % BATCH);
      }
      to->at[k].limb[i] = limb;
    }
  }
}

/* The copies for lanes that are sorted, where each running sum begins at `start`. */
static inline void bucket_pass_vartime(bucket_lane lanes[BATCH], bucket_sum *copies, const bucket_addend *addends,
                                       const bucket_sum *start, const word *data MAYBE_UNUSED) {
  bucket_sum sum = *start;
  for (unsigned step = 0;; step++) {
    unsigned unfinished = 0;
    NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
      bucket_lane *lane = &lanes[item];
      for (; lane->next_size > 0 && lane->at_least[lane->next_size] == step; lane->next_size--) {
        item_copy(copies[lane->next_size - 1].at, item, sum.at, item, COUNT_OF(sum.at));
      }
      unfinished |= lane->next_size;
    }
    if (!unfinished) return;

    /* A finished lane goes on with its zero digits; nothing reads its sum again. */
    bucket_addend addend;
    digit negative = {0};
    unsigned terms[BATCH];
    UNROLLED for (unsigned item = 0; item < BATCH; item++) {
      terms[item] = lanes[item].order[step] / 2;
      ITEM(negative, item) = lanes[item].order[step] & 1;
    }
    addend_gather(&addend, addends, terms);
    bucket_add(&sum, &addend, digit_mask(negative) FE_AND_DATA(data));
  }
}
