/* Variable-base multiplication, by the fastest method that is exception-free on this curve. */
#pragma once

#ifdef GLV_DIMENSION
#include "engine/weierstrass/glv_window.h"
#define multiply_in_place glv_window
#else
#include "engine/weierstrass/window.h"
#define multiply_in_place window
#endif

uint32_t JOIN(ENGINE, multiply)(const job *work) {
  group g;
  group_init(&g, work->curve);
  window_room *room = TAKE(work->memory, window_room, 1);
  for (size_t i = 0; i < work->count; i += BATCH) {
    point p;
    point_load(&p, work->points + i, work->count - i, &g);
    multiply_in_place(&p, room, work->scalars + i, work->count - i, &g);
    point_store(work->out + i, work->count - i, &p, &g);
  }
  return ENGINE_BIT;
}
