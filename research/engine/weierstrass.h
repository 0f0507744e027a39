/* The compared methods of a Weierstrass curve. Each takes the job of `multiply` or of `fixed_base`. */
#pragma once

#include "abi_constants.h"
#include "engine/weierstrass/window.h"
#include "weierstrass_comb.h"
#ifdef GLV_DIMENSION
#include "weierstrass_glv_sac.h"
#endif

typedef union {
  window_room window;
  point points[ODD_MULTIPLES];
  chudnovsky chudnovskys[ODD_MULTIPLES];
#ifdef GLV_DIMENSION
  glv_room glv;
#endif
} compared_room;

static NEVER_INLINE uint32_t run_compared(const job *work, unsigned code) {
  const projective generator = {.x = work->curve->x, .y = work->curve->y, .z = NUMBER_ONE};
  compared_room *room = TAKE(work->memory, compared_room, 1);
  group g;
  group_init(&g, work->curve);
  for (size_t i = 0; i < work->count; i++) {
    point p;
    odd_scalars k;
    point_load(&p, work->points ? &work->points[i] : &generator, 1, &g);
    odd_scalars_load(&k, &work->scalars[i], 1, &work->curve->r);
    if (code == COMPARED_COMPLETE || code == COMPARED_COMPLETE_WITH_JACOBIAN_DOUBLINGS)
      window_complete(&p, room->points, &k, code != COMPARED_COMPLETE, &g);
    else if (code == COMPARED_CHUDNOVSKY || code == COMPARED_CHUDNOVSKY_MERGED)
      window_chudnovsky(&p, room->chudnovskys, &k, code != COMPARED_CHUDNOVSKY, &g);
    else if (code == COMPARED_COMB_MASKED || code == COMPARED_COMB_COMPLETE)
      comb(&p, &k, code == COMPARED_COMB_MASKED, work, &g);
#ifdef GLV_DIMENSION
    else if (code == COMPARED_GLV_SAC) glv_sac(&p, &room->glv, &work->scalars[i], 1, &g);
#endif
    else window(&p, &room->window, &work->scalars[i], 1, &g);
    point_store(&work->out[i], 1, &p, &g);
  }
  return ENGINE_BIT;
}

#define COMPARED_METHOD(name, code) \
  uint32_t JOIN(ENGINE, name)(const job *work) { return run_compared(work, code); }

COMPARED_METHOD(window, COMPARED_WINDOW)
COMPARED_METHOD(complete, COMPARED_COMPLETE)
COMPARED_METHOD(complete_with_jacobian_doublings, COMPARED_COMPLETE_WITH_JACOBIAN_DOUBLINGS)
COMPARED_METHOD(chudnovsky, COMPARED_CHUDNOVSKY)
COMPARED_METHOD(chudnovsky_merged, COMPARED_CHUDNOVSKY_MERGED)
COMPARED_METHOD(comb_masked, COMPARED_COMB_MASKED)
COMPARED_METHOD(comb_complete, COMPARED_COMB_COMPLETE)
COMPARED_METHOD(glv_sac, COMPARED_GLV_SAC)
