/*
 * Included ahead of every unit in the sanitizer build. AddressSanitizer cannot see between the pieces of one arena,
 * so each piece is an allocation of its own. The arena still counts them, and traps if SCRATCH_BYTES is too small.
 */
#pragma once

#ifndef __ASSEMBLER__
#include "base/scratch.h"

void *fenced_take(size_t length);

/* Frees the pieces of this thread's last call. */
void fenced_release(void);

#undef TAKE
#define TAKE(memory, type, count) \
  ((void)scratch_take(memory, sizeof(type) * (count)), (type *)fenced_take(sizeof(type) * (count)))
#endif
