/* Variable-base multiplication, by the fastest method that the addition law allows. */
#pragma once

#if HAS_ENDOMORPHISMS
#include "engine/edwards/glv_sac.h"
#else
#if EDWARDS_COMPLETE
#include "engine/edwards/window.h"
#else
#include "engine/edwards/odd_window.h"
#endif

uint32_t JOIN(ENGINE, multiply)(const job *work) {
  for (size_t i = 0; i < work->count; i += BATCH) {
    window(work->out + i, work->points + i, work->scalars + i, work->count - i);
  }
  return ENGINE_BIT;
}
#endif
