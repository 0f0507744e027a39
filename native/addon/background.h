/*
 * One request on libuv's thread pool, with memory of its own. The request is copied in at the start and the response
 * out at the end, both on the JavaScript thread. Long messages are read where they are: they are the library's private
 * copies, and a reference keeps them alive.
 */
#pragma once

#include "addon/buffer.h"
#include "addon/examiner.h"
#include "addon/table_store.h"

#define TASK_BUFFER_BYTES (REQUEST_BYTES + RESPONSE_BYTES)

typedef struct {
  host_io io; /* first, so that `task_pull` can find the rest */
  examiner family;
  uint32_t outcome;
  held_tables held;
  napi_async_work work;
  napi_deferred deferred;
  napi_ref buffer, streams;
  struct {
    const uint8_t *bytes;
    size_t length;
  } messages[MOST_ITEMS];
  uint8_t memory[IO_BYTES];
} task;

static int32_t task_pull(host_io *io, uint32_t item, uint32_t block) {
  const task *t = (const task *)io;
  if (item >= MOST_ITEMS || !t->messages[item].bytes) return -1;
  const size_t start = smaller((size_t)block * WINDOW_BYTES, t->messages[item].length);
  const size_t length = smaller(WINDOW_BYTES, t->messages[item].length - start);
  copy_bytes(io->window, t->messages[item].bytes + start, length);
  return (int32_t)length;
}

static void task_run(napi_env env, void *data) {
  (void)env;
  task *t = data;
  t->outcome = examined_call(&t->io, &t->family);
}

static void task_free(napi_env env, task *t) {
  if (t->buffer) napi_delete_reference(env, t->buffer);
  if (t->streams) napi_delete_reference(env, t->streams);
  if (t->work) napi_delete_async_work(env, t->work);
  tables_let_go(&t->held);
  free(t);
}

static void task_complete(napi_env env, napi_status status, void *data) {
  task *t = data;
  napi_value buffer, outcome;
  if (status != napi_ok) wipe(t->io.request, REQUEST_BYTES); /* It never ran. */
  const int found = status == napi_ok && napi_get_reference_value(env, t->buffer, &buffer) == napi_ok;
  const uint32_t result = response_give(&t->io, found ? bytes_of(env, buffer, TASK_BUFFER_BYTES) : NULL, t->outcome);
  if (napi_create_uint32(env, result, &outcome) == napi_ok) napi_resolve_deferred(env, t->deferred, outcome);
  task_free(env, t);
}

/* `streams` is an array with gaps. Its elements are kept in another, which no JavaScript can change. */
static int task_find_messages(napi_env env, task *t, napi_value streams) {
  uint32_t count;
  napi_value kept, message;
  if (napi_get_array_length(env, streams, &count) != napi_ok || count > MOST_ITEMS) return 0;
  if (napi_create_array(env, &kept) != napi_ok || napi_create_reference(env, kept, 1, &t->streams) != napi_ok) return 0;
  for (uint32_t i = 0; i < count; i++) {
    if (napi_get_element(env, streams, i, &message) != napi_ok || napi_set_element(env, kept, i, message) != napi_ok)
      return 0;
    t->messages[i].bytes = any_bytes_of(env, message, &t->messages[i].length);
  }
  return 1;
}

/* Returns a promise of the outcome, or null if it could not start. */
static napi_value task_start(napi_env env, examiner family, uint32_t features, table_store *store, napi_value buffer,
                             napi_value streams) {
  task *t = malloc(sizeof *t);
  if (!t) return NULL;
  __builtin_memset(t, 0, offsetof(task, memory));
  io_place(&t->io, t->memory, task_pull);
  t->io.features = features;
  t->family = family;

  napi_value name, promise;
  const int ready = task_find_messages(env, t, streams) &&
                    napi_create_reference(env, buffer, 1, &t->buffer) == napi_ok &&
                    napi_create_string_utf8(env, "curvelanes", NAPI_AUTO_LENGTH, &name) == napi_ok &&
                    napi_create_async_work(env, NULL, name, task_run, task_complete, t, &t->work) == napi_ok;
  uint8_t *bytes = ready ? bytes_of(env, buffer, TASK_BUFFER_BYTES) : NULL;
  if (bytes && napi_create_promise(env, &t->deferred, &promise) == napi_ok) {
    request_take(&t->io, bytes);
    tables_hold(&t->held, &t->io, store);
    if (napi_queue_async_work(env, t->work) == napi_ok) return promise;
    wipe(t->io.request, REQUEST_BYTES);
  }
  task_free(env, t);
  return NULL;
}
