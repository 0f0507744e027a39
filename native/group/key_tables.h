/*
 * Keys' tables, for either form. A small table is the comb of field/comb_digits.h. A wide one is the windows of
 * engine/shared/windows.h, which only some engines of the addon have.
 *
 * The form first defines ENGINES_OF(call, method), `table_job` and HAS_WINDOWS(call), and then `comb_fill`.
 */
#pragma once

#include "field/comb_digits.h"

#define COMB_BYTES ((KEY_TABLE_POINTS + 1) * (sizeof(group_point) - sizeof(number)))

/* Runs one of the methods on a table, on the engine that the table is for. */
static NEVER_INLINE void run_on_table(call *call, const engine_option *options, const job *work) {
  const engine_option *option = &options[work->table->engine];
  /* If it fails a trial now, the host drops the response. */
  (void)engine_is_admitted(call, option, work);
  call->engines |= option->run(work);
}

#ifdef __wasm__
#define is_wide(table) 0
#define ENGINES_FOR(call, table, comb, windows) ENGINES_OF(call, comb)
#define table_engine(call, wide) 0
#else
#define is_wide(table) ((table)->bytes > COMB_BYTES)
#define ENGINES_FOR(call, table, comb, windows) (is_wide(table) ? ENGINES_OF(call, windows) : ENGINES_OF(call, comb))

/* Gives the place of the engine for such a table in its lists, or -1 if there is none. */
static NEVER_INLINE int table_engine(call *call, int wide) {
  if (wide && !HAS_WINDOWS(call)) return -1;
  const engine_option *options = wide ? ENGINES_OF(call, key_windows) : ENGINES_OF(call, key_comb);
  const job work = table_job(call, NULL);
  for (const engine_option *option = options; option->run; option++) {
    if (engine_is_allowed(call, option) && engine_is_admitted(call, option, &work)) return (int)(option - options);
  }
  return -1;
}
#endif

/* Fills the job's table with the comb of its point. */
static void comb_fill(call *call, const job *work);

static inline int table_build(call *call, key_table *table, const group_point *p) {
  job work = table_job(call, table);
  work.points = p;
#ifndef __wasm__
  if (is_wide(table)) {
    run_on_table(call, ENGINES_OF(call, key_windows_table), &work);
    return table->width > 0;
  }
#endif
  comb_fill(call, &work);
  return 1;
}

static inline void table_multiply(call *call, group_point *out, key_table *table, const number *k) {
  job work = table_job(call, table);
  work.out = out;
  work.scalars = k;
  run_on_table(call, ENGINES_FOR(call, table, key_comb, key_windows), &work);
}

static inline void wide_bytes_write(call *call MAYBE_UNUSED, uint8_t *out MAYBE_UNUSED) {
#ifndef __wasm__
  if (!HAS_WINDOWS(call) || call->tables) return;
  const engine_option *option = ENGINES_OF(call, key_windows_table);
  while (option->run && !engine_is_allowed(call, option)) option++;
  if (!option->run) return;
  key_table measure = {0};
  const job work = table_job(call, &measure);
  option->run(&work);
  copy_bytes(out, &measure.bytes, sizeof measure.bytes);
#endif
}

/* Fills a table from a key's fields in a record. Returns 0 if the key can have none. */
typedef int table_filler(call *call, key_table *table, const void *key);

/* What an operation's records look like, and what does its work. */
typedef struct {
  void (*run)(call *call, const void *inputs, void *outputs);
  table_filler *fill;
  uint16_t input_bytes, output_bytes, key_offset, key_bytes;
} tabled_operation;

/* Says whether the table is this key's, and fills it if it is blank. Nothing waits for another thread that fills it. */
static inline int table_serves(call *call, key_table *table, const tabled_operation *op, const uint8_t *key) {
  const int engine = table->bytes < COMB_BYTES ? -1 : table_engine(call, is_wide(table));
  if (engine < 0) return 0;
  uint32_t state = __atomic_load_n(&table->state, __ATOMIC_ACQUIRE);
  if (state == TABLE_BLANK &&
      __atomic_compare_exchange_n(&table->state, &state, TABLE_FILLING, 0, __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE)) {
    const size_t mark = call->memory.used;
    table->filler = (const void *)op->fill, table->family = call->family, table->slot = call->slot;
    table->engine = (uint8_t)engine;
    copy_bytes(table->key, key, op->key_bytes);
    state = op->fill(call, table, key) ? TABLE_FILLED : TABLE_USELESS;
    __atomic_store_n(&table->state, state, __ATOMIC_RELEASE);
    call->memory.used = mark;
  }
  return state == TABLE_FILLED && table->filler == (const void *)op->fill && table->family == call->family &&
         table->slot == call->slot && table->engine == engine && same_bytes_vartime(table->key, key, op->key_bytes);
}

static NEVER_INLINE void records_swap(uint8_t *records, size_t bytes, size_t i, size_t j) {
  NOT_UNROLLED for (size_t k = 0; i != j && k < bytes; k++) {
    const uint8_t byte = records[i * bytes + k];
    records[i * bytes + k] = records[j * bytes + k];
    records[j * bytes + k] = byte;
  }
}

/*
 * Runs the operation on the items whose tables serve, and then on the others, which so keep their lanes and their
 * combined checks. The operation sees a table for every item or for none. Which items have one is public.
 */
static NEVER_INLINE void run_by_tables(call *call, const tabled_operation *op, const void *inputs, void *outputs) {
  if (!call->tables) return op->run(call, inputs, outputs);
  uint8_t *in = (uint8_t *)inputs, *out = outputs, *places = TAKE(&call->memory, uint8_t, call->count);
  key_table **tables = TAKE(&call->memory, key_table *, call->count);
  const size_t count = call->count, mark = call->memory.used;
  size_t served = 0;
  for (size_t i = 0; i < count; i++) {
    key_table *table = call->tables[i];
    places[i] = (uint8_t)i;
    if (!table || !table_serves(call, table, op, in + i * op->input_bytes + op->key_offset)) continue;
    records_swap(in, op->input_bytes, i, served);
    records_swap(places, 1, i, served);
    tables[served++] = table;
  }
  if (served > 0) {
    call->tables = tables, call->places = places, call->count = served;
    op->run(call, in, out);
    call->engines |= is_wide(tables[0]) ? WIDE_TABLE_BIT : SMALL_TABLE_BIT;
  }
  if (served == count) return;
  wipe(call->memory.bytes + mark, call->memory.used - mark);
  call->memory.used = mark;
  call->tables = NULL, call->places = places + served, call->count = count - served;
  op->run(call, in + served * op->input_bytes, out + served * op->output_bytes);
  while (served-- > 0) records_swap(out, op->output_bytes, served, places[served]);
}
