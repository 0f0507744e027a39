/* Sums of two points. The formulas are complete in the subgroup of order r, whatever the cofactor. */
#pragma once

#include "engine/weierstrass/points.h"

uint32_t JOIN(ENGINE, add)(const job *work) {
  group g;
  group_init(&g, work->curve);
  for (size_t i = 0; i < work->count; i += BATCH) {
    point sum, addend;
    coordinates_load(sum.at, 3, work->points + i, work->count - i, &g);
    for (unsigned doubling = 0; doubling < work->bits; doubling++) {
      addend = sum;
      point_add_complete(&sum, &addend, &g.k, g.f.data);
    }
    coordinates_load(addend.at, 3, work->addends + i, work->count - i, &g);
    point_add_complete(&sum, &addend, &g.k, g.f.data);
    point_store(work->out + i, work->count - i, &sum, &g);
  }
  return ENGINE_BIT;
}
