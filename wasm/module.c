/* The entry of a family's wasm module. JavaScript writes straight into its buffer. */
#include "call/handles.h"

family_call FAMILY_CALL;

__attribute__((import_module("host"), import_name("pull"))) int32_t host_pull(uint32_t item, uint32_t block);

static ALIGNED(SCRATCH_ALIGNMENT) uint8_t buffer[REQUEST_BYTES + RESPONSE_BYTES + WINDOW_BYTES];
static ALIGNED(SCRATCH_ALIGNMENT) uint8_t scratch_bytes[SCRATCH_BYTES];

static int32_t pull(host_io *io, uint32_t item, uint32_t block) {
  (void)io;
  return host_pull(item, block);
}

#ifdef SMALL_TABLE_BYTES
#define PAGE_BYTES (64 * 1024)
#define GROWTH_PAGES 16
#define SLOT_BYTES ((sizeof(key_table) + SMALL_TABLE_BYTES + 63) / 64 * 64)

/* The slots lie past the memory that the module starts with, which grows to hold them. Each takes a small table. */
static key_table *table_at(void *store MAYBE_UNUSED, table_handle handle) {
  static size_t start;
  const size_t pages = __builtin_wasm_memory_size(0);
  if (start == 0) start = pages * PAGE_BYTES;
  const size_t place = start + handle.slot * SLOT_BYTES, last_page = (place + SLOT_BYTES) / PAGE_BYTES;
  if (last_page >= pages && __builtin_wasm_memory_grow(0, last_page - pages + GROWTH_PAGES) == SIZE_MAX) return NULL;
  key_table *table = (key_table *)place;
  if (table->serial != handle.serial) table->state = TABLE_BLANK;
  table->serial = handle.serial, table->bytes = SMALL_TABLE_BYTES;
  return table;
}

_Static_assert(MOST_TABLES *(uint64_t)SLOT_BYTES < UINT32_MAX - 64 * 1024 * 1024, "no slot's address wraps around");
#endif

__attribute__((export_name("buffer"))) uint8_t *module_buffer(void) { return buffer; }

__attribute__((export_name("call"))) uint32_t module_call(void) {
  host_io io = {
      .request = buffer,
      .response = buffer + REQUEST_BYTES,
      .window = buffer + REQUEST_BYTES + RESPONSE_BYTES,
      .scratch = scratch_bytes,
      .pull = pull,
  };
#ifdef SMALL_TABLE_BYTES
  static key_table *tables[MOST_ITEMS];
  tables_find(&io, tables, table_at, NULL);
#endif
  return FAMILY_CALL(&io);
}
