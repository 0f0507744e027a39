/* Builds a table on first use, safely across threads:  if (once_begin(&flag)) { build; once_end(&flag); } */
#pragma once

#include "base/compiler.h"

typedef uint32_t once;
enum { ONCE_NEW, ONCE_BUILDING, ONCE_DONE };

/* A thread that loses the race spins. The winner runs no JavaScript, so it cannot be stopped half way. */
static inline int once_begin(once *flag) {
  while (__atomic_load_n(flag, __ATOMIC_ACQUIRE) != ONCE_DONE) {
    once expected = ONCE_NEW;
    if (__atomic_compare_exchange_n(flag, &expected, ONCE_BUILDING, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) return 1;
  }
  return 0;
}

static inline void once_end(once *flag) { __atomic_store_n(flag, ONCE_DONE, __ATOMIC_RELEASE); }
