/*
 * The keys' tables of one JavaScript thread, by slot. Only that thread runs these functions. A table is held by its
 * slot and by each request that names it, and the last of them to let go frees it.
 */
#pragma once

#include "addon/system.h"
#include "call/handles.h"

typedef struct {
  key_table **slots;
  uint32_t capacity;
} table_store;

/* The tables of one request. */
typedef struct {
  key_table *tables[MOST_ITEMS];
  uint32_t count;
} held_tables;

static inline void table_let_go(key_table *table) {
  if (table && --table->holders == 0) free(table->allocation);
}

static inline void store_release(table_store *store, uint32_t slot) {
  if (slot >= store->capacity) return;
  table_let_go(store->slots[slot]);
  store->slots[slot] = NULL;
}

static inline void store_close(table_store *store) {
  for (uint32_t slot = 0; slot < store->capacity; slot++) store_release(store, slot);
  free(store->slots);
}

static inline int store_reach(table_store *store, uint32_t slot) {
  if (slot < store->capacity) return 1;
  const uint32_t capacity = 2 * slot + 64;
  key_table **slots = calloc(capacity, sizeof *slots);
  if (!slots) return 0;
  for (uint32_t i = 0; i < store->capacity; i++) slots[i] = store->slots[i];
  free(store->slots);
  *store = (table_store){slots, capacity};
  return 1;
}

/* A handle that the slot's table does not have gets a blank one in its place. With no memory, the item has none. */
static inline key_table *store_hold(void *own, table_handle handle) {
  table_store *store = own;
  if (!store_reach(store, handle.slot)) return NULL;
  key_table *table = store->slots[handle.slot];
  if (!table || table->serial != handle.serial) {
    store_release(store, handle.slot);
    uint8_t *memory = malloc(_Alignof(key_table) + sizeof *table + handle.bytes);
    if (!memory) return NULL;
    table = store->slots[handle.slot] = (key_table *)(memory + (-(uintptr_t)memory & (_Alignof(key_table) - 1)));
    __builtin_memset(table, 0, sizeof *table);
    table->serial = handle.serial, table->bytes = handle.bytes, table->holders = 1, table->allocation = memory;
  }
  table->holders++;
  return table;
}

/* The request is in the host's own memory by now. */
static inline void tables_hold(held_tables *held, host_io *io, table_store *store) {
  held->count = tables_find(io, held->tables, store_hold, store);
}

static inline void tables_let_go(held_tables *held) {
  while (held->count > 0) table_let_go(held->tables[--held->count]);
}
