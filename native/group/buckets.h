/*
 * Sums of many public multiples, by Pippenger's method with one window of digits in each lane.
 *
 * A lane visits its terms from the largest digit down and keeps one running sum. A copy of that sum, taken after the
 * last term of each size, counts a term once for each size up to its own. So the copies add up to the window's total,
 * and the running sums never leave their lanes.
 */
#pragma once

#include "group/edwards.h"

#define BUCKET_MOST_BITS 7
#define BUCKET_MOST_SIZE (1 << (BUCKET_MOST_BITS - 1))

typedef struct {
  uint16_t *order;                         /* twice each term's index, plus 1 if its digit is negative */
  uint16_t at_least[BUCKET_MOST_SIZE + 2]; /* how many digits have at least this size */
  unsigned next_size;
} bucket_lane;

/* Booth's digit, from -2^(bits - 1) to 2^(bits - 1). */
static inline int signed_digit_vartime(const number *k, unsigned position, unsigned bits) {
  const int window = (int)number_bits(k, position, bits),
            below = position > 0 ? (int)number_bits(k, position - 1, 1) : 0;
  return window + below - (window >> (bits - 1) << bits);
}

static NEVER_INLINE void bucket_sort_vartime(bucket_lane *lane, int8_t *digits, const job *work, unsigned window) {
  uint16_t cursor[BUCKET_MOST_SIZE + 1] = {0};
  for (size_t i = 0; i < work->count; i++) {
    digits[i] = (int8_t)signed_digit_vartime(&work->scalars[i], window * work->bits, work->bits);
    cursor[__builtin_abs(digits[i])]++;
  }
  lane->next_size = 1u << (work->bits - 1);
  lane->at_least[lane->next_size + 1] = 0;
  for (unsigned size = lane->next_size + 1; size-- > 0;) {
    lane->at_least[size] = lane->at_least[size + 1] + cursor[size];
    cursor[size] = lane->at_least[size + 1];
  }
  for (size_t i = 0; i < work->count; i++) {
    lane->order[cursor[__builtin_abs(digits[i])]++] = (uint16_t)(2 * i + (digits[i] < 0));
  }
}

static NEVER_INLINE void item_copy(fe *to, unsigned to_item, const fe *from, unsigned from_item, size_t elements) {
  NOT_UNROLLED for (size_t k = 0; k < elements; k++) {
    UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) ITEM(to[k].limb[i], to_item) = ITEM(from[k].limb[i], from_item);
  }
}

static inline void bucket_pass_vartime(bucket_lane lanes[BATCH], point *copies, const niels *addends) {
  point sum;
  point_load(&sum, &IDENTITY, 1);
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
    niels addend;
    digit negative = {0};
    NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
      const unsigned term = lanes[item].order[step] / 2;
      item_copy(addend.at, item, addends[term / BATCH].at, term % BATCH, COUNT_OF(addend.at));
      ITEM(negative, item) = lanes[item].order[step] & 1;
    }
    point_add_signed_niels(&sum, &addend, digit_mask(negative));
  }
}

uint32_t JOIN(ENGINE, buckets_vartime)(const job *work) {
  const size_t count = work->count;
  const unsigned sizes = 1u << (work->bits - 1), windows = BUCKET_WINDOWS(work->bits);
  niels *addends = TAKE(work->memory, niels, (count + BATCH - 1) / BATCH);
  point *copies = TAKE(work->memory, point, sizes);
  int8_t *digits = TAKE(work->memory, int8_t, count);
  bucket_lane lanes[BATCH];
  for (unsigned item = 0; item < BATCH; item++) lanes[item].order = TAKE(work->memory, uint16_t, count);

  fe given;
  conversion_load(&given);
  for (size_t i = 0; i < count; i += BATCH) niels_load(&addends[i / BATCH], work->points + i, count - i, &given);

  for (unsigned window = 0; window < windows; window += BATCH) {
    NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) {
      bucket_sort_vartime(&lanes[item], digits, work, window + item);
    }
    bucket_pass_vartime(lanes, copies, addends);
    NOT_UNROLLED for (unsigned size = 1; size < sizes; size++) point_add(&copies[0], &copies[size], &given);
    point_store(work->out + window, windows - window, &copies[0], 4);
  }
  return ENGINE_BIT;
}
