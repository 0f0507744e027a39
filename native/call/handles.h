/* How a host reads the handles that end a request. native/abi/frame.ts describes them. */
#pragma once

#include "call/host_io.h"

typedef struct {
  uint32_t slot, serial, bytes;
} table_handle;

_Static_assert(sizeof(table_handle) == HANDLE_BYTES, "the ABI's handle is this one");

/* Gives the table for a handle that is in range, or null. */
typedef key_table *table_finder(void *store, table_handle handle);

/* Sets io->tables to `tables`, with an element for each item, if the request has handles. Returns how many it has. */
static inline uint32_t tables_find(host_io *io, key_table *tables[MOST_ITEMS], table_finder *find, void *store) {
  uint32_t header[HEADER_BYTES / 4];
  copy_bytes(header, io->request, sizeof header);
  const uint32_t count = header[HEADER_COUNT], length = header[HEADER_LENGTH], bytes = header[HEADER_TABLE_LENGTH];
  io->tables = NULL;
  if (bytes == 0 || count > MOST_ITEMS || bytes != count * HANDLE_BYTES || length > REQUEST_BYTES || bytes > length)
    return 0;
  for (uint32_t i = 0; i < count; i++) {
    table_handle handle;
    copy_bytes(&handle, io->request + length - bytes + i * HANDLE_BYTES, sizeof handle);
    const int is_in_range = handle.slot < MOST_TABLES && handle.bytes > 0 && handle.bytes <= MOST_TABLE_BYTES;
    tables[i] = is_in_range ? find(store, handle) : NULL;
  }
  io->tables = tables;
  return count;
}
