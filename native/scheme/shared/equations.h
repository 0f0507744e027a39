/* A verifier fills in an equation for each item, and only those that it has not refused are solved. */
#pragma once

#include "group/group.h"

/* Takes a decoded point for each item. The caller refuses an item by setting its point's z to 0. */
static inline equations equations_begin(call *call, group_point *points) {
  equations e = {.points = points, .items = TAKE(&call->memory, uint16_t, call->count)};
  e.u = TAKE(&call->memory, number, 2 * call->count);
  e.v = e.u + call->count;
  return e;
}

/* Moves the other items to the front. Returns 0 if there are none. */
static inline size_t equations_drop_refused(call *call, equations *e) {
  for (size_t i = 0; i < call->count; i++) {
    if (!point_is_decoded(&e->points[i])) continue;
    const size_t to = e->count++;
    e->items[to] = (uint16_t)i;
    if (to < i) e->points[to] = e->points[i], e->u[to] = e->u[i], e->v[to] = e->v[i];
  }
  return e->count;
}
