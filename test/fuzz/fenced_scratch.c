#include "fenced_scratch.h"

#include "../native/host.h"

static _Thread_local void **pieces;
static _Thread_local size_t piece_count;

void *fenced_take(size_t length) {
  pieces = realloc(pieces, (piece_count + 1) * sizeof *pieces);
  if (!pieces) abort();
  return pieces[piece_count++] = allocate(SCRATCH_ALIGNMENT, length);
}

void fenced_release(void) {
  while (piece_count > 0) free(pieces[--piece_count]);
}
