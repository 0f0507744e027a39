/*
 * The Node-API binding. It exports:
 *   kernels    the names of those that can run here, best last
 *   families   the names of those that were built
 *   engines    the names of all engines, in the order of their bits
 *   cores      how many this process may use
 *   failures(family)
 *              the bits of the engines that have failed a trial in the family of that index
 *   call(family, kernel, buffer, pull, failures)
 *              runs the request in the ABI's buffer, given a source of long messages and the known failures
 *   start(family, kernel, buffer, streams, failures)
 *              does the same on another thread, for a buffer with no window, and gives a promise
 *   release(slot)
 *              frees the key's table in that slot, once no request is reading it
 *
 * In `call`, kernels never see JavaScript's memory. A request is copied in and a response out, and the buffer is looked
 * up again after any JavaScript has run, so nothing that a caller does to it can reach them.
 */
#include "addon/background.h"
#include "call/cpu.h"
#include "registry.h"

static verdicts family_verdicts[COUNT_OF(FAMILIES)];

/* One for each thread that loads the addon. */
typedef struct {
  host_io io; /* first, so that `pull` can find the rest */
  uint32_t kernel_features[COUNT_OF(KERNELS)];
  uint32_t kernel_count;
  int busy, ran_javascript;
  napi_env env;
  napi_value buffer, source; /* during a call */
  table_store store;
  held_tables held;
  uint8_t memory[IO_BYTES];
} workspace;

static int32_t pull(host_io *io, uint32_t item, uint32_t block) {
  workspace *space = (workspace *)io;
  space->ran_javascript = 1;
  const napi_env env = space->env;
  napi_handle_scope scope;
  if (napi_open_handle_scope(env, &scope) != napi_ok) return -1;
  napi_value arguments[2], result;
  int32_t length = -1;
  const int answered = napi_create_uint32(env, item, &arguments[0]) == napi_ok &&
                       napi_create_uint32(env, block, &arguments[1]) == napi_ok &&
                       napi_call_function(env, space->source, space->source, 2, arguments, &result) == napi_ok &&
                       napi_get_value_int32(env, result, &length) == napi_ok;
  const uint8_t *bytes = answered ? bytes_of(env, space->buffer, BUFFER_BYTES) : NULL;
  if (bytes && length >= 0 && length <= WINDOW_BYTES)
    copy_bytes(io->window, bytes + REQUEST_BYTES + RESPONSE_BYTES, (size_t)length);
  else length = -1;
  napi_close_handle_scope(env, scope);
  return length;
}

static napi_value refuse(napi_env env, const char *message) {
  napi_throw_type_error(env, NULL, message);
  return NULL;
}

typedef struct {
  workspace *space;
  examiner family;
  uint32_t features;
  napi_value buffer, source;
} arguments;

/* Returns what is wrong, if anything. */
static const char *arguments_read(napi_env env, napi_callback_info info, arguments *out) {
  napi_value given[5];
  size_t count = COUNT_OF(given);
  uint32_t family, kernel, known_failures;
  if (napi_get_cb_info(env, info, &count, given, NULL, (void **)&out->space) != napi_ok)
    return "curvelanes: no arguments";
  if (napi_get_value_uint32(env, given[0], &family) != napi_ok || family >= COUNT_OF(FAMILIES))
    return "curvelanes: no such family";
  if (napi_get_value_uint32(env, given[1], &kernel) != napi_ok || kernel >= out->space->kernel_count)
    return "curvelanes: no such kernel";
  if (napi_get_value_uint32(env, given[4], &known_failures) != napi_ok) known_failures = 0;
  const examiner examined = {
      .call = FAMILIES[family].call, .verdicts = &family_verdicts[family], .known_failures = known_failures};
  *out = (arguments){out->space, examined, out->space->kernel_features[kernel], given[2], given[3]};
  return NULL;
}

static napi_value call(napi_env env, napi_callback_info info) {
  arguments given;
  const char *problem = arguments_read(env, info, &given);
  if (problem) return refuse(env, problem);
  workspace *space = given.space;
  if (space->busy) return refuse(env, "curvelanes: a call is already running");
  uint8_t *bytes = bytes_of(env, given.buffer, BUFFER_BYTES);
  if (!bytes) return refuse(env, "curvelanes: not the ABI's buffer");

  host_io *io = &space->io;
  request_take(io, bytes);
  tables_hold(&space->held, io, &space->store);
  io->features = given.features;
  space->buffer = given.buffer;
  space->source = given.source;
  space->busy = 1;
  space->ran_javascript = 0;
  const uint32_t outcome = examined_call(io, &given.family);
  tables_let_go(&space->held);
  space->busy = 0;

  napi_value result = NULL;
  if (space->ran_javascript) bytes = bytes_of(env, given.buffer, BUFFER_BYTES);
  napi_create_uint32(env, response_give(io, bytes, outcome), &result);
  return result;
}

static napi_value start(napi_env env, napi_callback_info info) {
  arguments given;
  const char *problem = arguments_read(env, info, &given);
  if (problem) return refuse(env, problem);
  const napi_value promise =
      task_start(env, given.family, given.features, &given.space->store, given.buffer, given.source);
  return promise ? promise : refuse(env, "curvelanes: bad arguments, or no memory for another task");
}

static napi_value failures(napi_env env, napi_callback_info info) {
  napi_value given, result = NULL;
  size_t count = 1;
  uint32_t family;
  if (napi_get_cb_info(env, info, &count, &given, NULL, NULL) != napi_ok ||
      napi_get_value_uint32(env, given, &family) != napi_ok || family >= COUNT_OF(FAMILIES))
    return refuse(env, "curvelanes: no such family");
  napi_create_uint32(env, failures_of(&family_verdicts[family]), &result);
  return result;
}

static napi_value release(napi_env env, napi_callback_info info) {
  napi_value given;
  size_t count = 1;
  workspace *space;
  uint32_t slot;
  if (napi_get_cb_info(env, info, &count, &given, NULL, (void **)&space) != napi_ok ||
      napi_get_value_uint32(env, given, &slot) != napi_ok)
    return refuse(env, "curvelanes: no such slot");
  store_release(&space->store, slot);
  return NULL;
}

static void workspace_free(napi_env env, void *space, void *hint) {
  (void)env, (void)hint;
  store_close(&((workspace *)space)->store);
  free(space);
}

static int append(napi_env env, napi_value array, uint32_t index, const char *text) {
  napi_value name;
  return napi_create_string_utf8(env, text, NAPI_AUTO_LENGTH, &name) == napi_ok &&
         napi_set_element(env, array, index, name) == napi_ok;
}

NAPI_MODULE_INIT() {
  workspace *space = calloc(1, sizeof *space);
  if (!space) return refuse(env, "curvelanes: out of memory");
  if (napi_set_instance_data(env, space, workspace_free, NULL) != napi_ok) {
    free(space);
    return NULL;
  }
  space->env = env;
  io_place(&space->io, space->memory, pull);

  napi_value kernels, families, engines, cores;
  int ok = napi_create_array(env, &kernels) == napi_ok && napi_create_array(env, &families) == napi_ok &&
           napi_create_array(env, &engines) == napi_ok;
  const uint32_t features = cpu_features();
  for (uint32_t i = 0; ok && i < COUNT_OF(KERNELS); i++) {
    if (KERNELS[i].needs & ~features) continue;
    space->kernel_features[space->kernel_count] = KERNELS[i].allows & features;
    ok = append(env, kernels, space->kernel_count++, KERNELS[i].name);
  }
  for (uint32_t i = 0; ok && i < COUNT_OF(FAMILIES); i++) ok = append(env, families, i, FAMILIES[i].name);
  for (uint32_t i = 0; ok && i < COUNT_OF(ENGINES); i++) ok = append(env, engines, i, ENGINES[i]);
  ok = ok && napi_create_uint32(env, usable_cores(), &cores) == napi_ok;
  if (!ok) return NULL;
  const napi_property_descriptor properties[] = {
      {.utf8name = "kernels", .value = kernels, .attributes = napi_enumerable},
      {.utf8name = "families", .value = families, .attributes = napi_enumerable},
      {.utf8name = "engines", .value = engines, .attributes = napi_enumerable},
      {.utf8name = "failures", .method = failures, .attributes = napi_enumerable},
      {.utf8name = "cores", .value = cores, .attributes = napi_enumerable},
      {.utf8name = "call", .method = call, .data = space, .attributes = napi_enumerable},
      {.utf8name = "start", .method = start, .data = space, .attributes = napi_enumerable},
      {.utf8name = "release", .method = release, .data = space, .attributes = napi_enumerable},
  };
  ok = napi_define_properties(env, exports, COUNT_OF(properties), properties) == napi_ok;
  return ok ? exports : NULL;
}
