/* Sums of many public multiples on an Edwards curve, by the method of bucket_lanes.h. */
#pragma once

#include "engine/edwards/points.h"

typedef point bucket_sum;
typedef niels bucket_addend;
#define bucket_add point_add_signed_niels

#include "engine/shared/bucket_lanes.h"

uint32_t JOIN(ENGINE, buckets_vartime)(const job *work) {
  const size_t count = work->count;
  const unsigned sizes = 1u << (work->bits - 1), windows = BUCKET_WINDOWS(work->bits);
  niels *addends = TAKE(work->memory, niels, (count + BATCH - 1) / BATCH);
  point *copies = TAKE(work->memory, point, sizes);
  bucket_lane lanes[BATCH];
  bucket_terms terms = {work->scalars, count, work->bits, NULL};
  bucket_lanes_init(lanes, &terms, work->memory);
  point identity;
  point_load(&identity, &IDENTITY, 1);

  fe constant;
  conversion_load(&constant);
  for (size_t i = 0; i < count; i += BATCH) niels_load(&addends[i / BATCH], work->points + i, count - i, &constant);

  for (unsigned window = 0; window < windows; window += BATCH) {
    NOT_UNROLLED for (unsigned item = 0; item < BATCH; item++) bucket_sort_vartime(&lanes[item], &terms, window + item);
    bucket_pass_vartime(lanes, copies, addends, &identity, NULL);
    NOT_UNROLLED for (unsigned size = 1; size < sizes; size++) point_add(&copies[0], &copies[size], &constant);
    point_store(work->out + window, windows - window, &copies[0], 4);
  }
  return ENGINE_BIT;
}
