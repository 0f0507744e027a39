/* Readies a table's points for point_to_niels, on an engine that keeps their coordinates apart. */
#pragma once

#include "engine/edwards/points.h"
#include "field/element_inverse.h"

/* Scales public points to Z = 1, or to Z = 1/2 where a = -1. The formula does not read Z, so that is left stale. */
static inline void points_scale_vartime(point *points, size_t count, scratch *memory) {
  const size_t mark = memory->used;
  fe *inverses = TAKE(memory, fe, count),
     *product = fe_trick_begin(inverses, &points->at[2], sizeof(point), count, NULL);
  if (EDWARDS_A < 0) fe_add(product, product, product);
  fe_invert(product, number_invert_vartime);
  fe_trick_end(inverses, &points->at[2], sizeof(point), count, NULL);
  NOT_UNROLLED for (size_t i = 0; i < count; i++) {
    for (unsigned k = 0; k < 4; k++) {
      if (k != 2) fe_multiply(&points[i].at[k], &points[i].at[k], &inverses[i]);
    }
  }
  memory->used = mark;
}
