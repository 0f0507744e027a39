/* Runs one of the methods that generator/forms/weierstrass.ts lists. Only a benchmark
 * build has them. */
#pragma once

#include "abi_constants.h"
#include "engine/benchmark_only/weierstrass_comb.h"
#include "engine/weierstrass/window.h"
#ifdef GLV_DIMENSION
#include "engine/benchmark_only/weierstrass_glv_sac.h"
#endif

typedef union {
  window_room window;
  point points[ODD_MULTIPLES];
  chudnovsky chudnovskys[ODD_MULTIPLES];
#ifdef GLV_DIMENSION
  glv_room glv;
#endif
} compared_room;

uint32_t JOIN(ENGINE, benchmark_only)(const job *work) {
  const unsigned variant = work->variant;
  compared_room *room = TAKE(work->memory, compared_room, 1);
  group g;
  group_init(&g, work->curve);
  for (size_t i = 0; i < work->count; i++) {
    point p;
    odd_scalars k;
    point_load(&p, &work->points[i], 1, &g);
    odd_scalars_load(&k, &work->scalars[i], 1, &work->curve->r);
    if (variant == BENCHMARK_ONLY_COMPLETE || variant == BENCHMARK_ONLY_COMPLETE_WITH_JACOBIAN_DOUBLINGS)
      window_complete(&p, room->points, &k, variant != BENCHMARK_ONLY_COMPLETE, &g);
    else if (variant == BENCHMARK_ONLY_CHUDNOVSKY || variant == BENCHMARK_ONLY_CHUDNOVSKY_MERGED)
      window_chudnovsky(&p, room->chudnovskys, &k, variant != BENCHMARK_ONLY_CHUDNOVSKY, &g);
    else if (variant == BENCHMARK_ONLY_COMB_MASKED || variant == BENCHMARK_ONLY_COMB_COMPLETE)
      comb(&p, &k, variant == BENCHMARK_ONLY_COMB_MASKED, work, &g);
#ifdef GLV_DIMENSION
    else if (variant == BENCHMARK_ONLY_GLV_SAC) glv_sac(&p, &room->glv, &work->scalars[i], 1, &g);
#endif
    else window(&p, &room->window, &work->scalars[i], 1, &g);
    point_store(&work->out[i], 1, &p, &g);
  }
  return ENGINE_BIT;
}
