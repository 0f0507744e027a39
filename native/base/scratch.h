/* Memory for one call, taken in order and given back all at once. There is no heap. */
#pragma once

#include "base/compiler.h"

#define SCRATCH_BYTES (640 * 1024)
#define SCRATCH_ALIGNMENT 64

typedef struct {
  uint8_t *bytes; /* SCRATCH_BYTES of them, aligned */
  size_t used;
} scratch;

/* The ABI caps a call's items, so running out is a bug in the sizes here and never the caller's doing. */
static inline void *scratch_take(scratch *memory, size_t length) {
  void *start = memory->bytes + memory->used;
  memory->used += (length + SCRATCH_ALIGNMENT - 1) & ~(size_t)(SCRATCH_ALIGNMENT - 1);
  if (memory->used > SCRATCH_BYTES) __builtin_trap();
  return start;
}

#define TAKE(memory, type, count) ((type *)scratch_take(memory, sizeof(type) * (count)))
