/* A host for tests. Each area is an allocation of its own, so that tools see a step outside it. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "addon/table_store.h"

#define STREAM_BYTE 0x5a
#define FAMILY_NAME_BYTES 32

/* Every streamed message is `bytes` copies of `byte`. `end` is what follows its last block: 0 from a sound host. */
typedef struct {
  uint32_t bytes;
  int32_t end;
  uint32_t byte, is_secret;
} stream;

typedef struct {
  host_io io; /* first, so that `host_pull` can find the rest */
  stream stream;
  const char *family;
  table_store store;
  held_tables held;
} host;

static inline void *allocate(size_t alignment, size_t length) {
  void *bytes;
  if (posix_memalign(&bytes, alignment, length)) abort();
  return bytes;
}

static inline int32_t host_pull(host_io *io, uint32_t item, uint32_t block) {
  const stream source = ((const host *)io)->stream;
  const size_t start = (size_t)block * WINDOW_BYTES;
  if (item >= MOST_ITEMS) abort();
  if (start >= source.bytes) return source.end;
  const size_t length = smaller(source.bytes - start, WINDOW_BYTES);
  memset(io->window, (int)source.byte, length);
  return (int32_t)length;
}

static inline host host_open(void) {
  return (host){.io = {
                    .request = memset(allocate(sizeof(void *), REQUEST_BYTES), 0, REQUEST_BYTES),
                    .response = memset(allocate(sizeof(void *), RESPONSE_BYTES), 0, RESPONSE_BYTES),
                    .scratch = allocate(SCRATCH_ALIGNMENT, SCRATCH_BYTES),
                    .window = allocate(sizeof(void *), WINDOW_BYTES),
                    .pull = host_pull,
                }};
}

/* Finds the tables of the request that has been loaded, as the addon does, but blank, so that each call fills its own.
 */
static inline void host_hold_tables(host *host) {
  tables_let_go(&host->held);
  tables_hold(&host->held, &host->io, &host->store);
  for (uint32_t i = 0; i < host->held.count; i++) {
    if (host->held.tables[i]) host->held.tables[i]->state = TABLE_BLANK;
  }
}

static inline void host_free_tables(host *host) {
  tables_let_go(&host->held);
  store_close(&host->store);
  host->store = (table_store){0};
}

static inline void host_close(host *host) {
  host_free_tables(host);
  free(host->io.request);
  free(host->io.response);
  free(host->io.scratch);
  free(host->io.window);
}
