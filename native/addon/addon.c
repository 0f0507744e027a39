/*
 * The Node-API binding. It exports:
 *   kernels                                the names of those that can run here, best last
 *   families                               the names of those that were built
 *   call(family, kernel, buffer, pull)     indexes into those two, the ABI's buffer, and its source of long messages
 *
 * Kernels never see JavaScript's memory. A request is copied in and a response out, and the buffer is looked up
 * again after any JavaScript has run, so nothing that a caller does to it can reach them.
 */
#define NAPI_VERSION 8
#include <node_api.h>
#include <stdlib.h>

#include "abi/cpu.h"
#include "base/secret.h"
#include "registry.h"

#define BUFFER_BYTES (REQUEST_BYTES + RESPONSE_BYTES + WINDOW_BYTES)

/* One for each thread that loads the addon. */
typedef struct {
  port port; /* first, so that `pull` can find the rest */
  uint32_t kernel_features[COUNT_OF(KERNELS)];
  uint32_t kernel_count;
  int busy;
  napi_env env;
  napi_value buffer, source; /* during a call */
  uint8_t memory[SCRATCH_ALIGNMENT + SCRATCH_BYTES + BUFFER_BYTES];
} workspace;

/* Null unless the value is a Uint8Array of the right length, right now. */
static uint8_t *buffer_bytes(napi_env env, napi_value value) {
  napi_typedarray_type type;
  size_t length;
  void *bytes;
  if (napi_get_typedarray_info(env, value, &type, &length, &bytes, NULL, NULL) != napi_ok) return NULL;
  return type == napi_uint8_array && length == BUFFER_BYTES ? bytes : NULL;
}

static int32_t pull(port *port, uint32_t item, uint32_t block) {
  const workspace *space = (const workspace *)port;
  const napi_env env = space->env;
  napi_handle_scope scope;
  if (napi_open_handle_scope(env, &scope) != napi_ok) return -1;
  napi_value arguments[2], result;
  int32_t length = -1;
  const int answered = napi_create_uint32(env, item, &arguments[0]) == napi_ok &&
                       napi_create_uint32(env, block, &arguments[1]) == napi_ok &&
                       napi_call_function(env, space->source, space->source, 2, arguments, &result) == napi_ok &&
                       napi_get_value_int32(env, result, &length) == napi_ok;
  const uint8_t *bytes = answered ? buffer_bytes(env, space->buffer) : NULL;
  if (bytes && length >= 0 && length <= WINDOW_BYTES)
    copy_bytes(port->window, bytes + REQUEST_BYTES + RESPONSE_BYTES, (size_t)length);
  else length = -1;
  napi_close_handle_scope(env, scope);
  return length;
}

static napi_value refuse(napi_env env, const char *message) {
  napi_throw_type_error(env, NULL, message);
  return NULL;
}

static napi_value call(napi_env env, napi_callback_info info) {
  napi_value arguments[4], result = NULL;
  size_t given = COUNT_OF(arguments);
  workspace *space;
  uint32_t family, kernel, length;
  if (napi_get_cb_info(env, info, &given, arguments, NULL, (void **)&space) != napi_ok) return NULL;
  if (space->busy) return refuse(env, "curvelanes: a call is already running");
  if (napi_get_value_uint32(env, arguments[0], &family) != napi_ok || family >= COUNT_OF(FAMILIES))
    return refuse(env, "curvelanes: no such family");
  if (napi_get_value_uint32(env, arguments[1], &kernel) != napi_ok || kernel >= space->kernel_count)
    return refuse(env, "curvelanes: no such kernel");
  uint8_t *bytes = buffer_bytes(env, arguments[2]);
  if (!bytes) return refuse(env, "curvelanes: not the ABI's buffer");

  /* The kernel must see the length that was copied, even if another thread rewrites the buffer meanwhile. */
  port *port = &space->port;
  copy_bytes(port->request, bytes, HEADER_BYTES);
  copy_bytes(&length, port->request + 4 * HEADER_LENGTH, sizeof length);
  if (length < HEADER_BYTES || length > REQUEST_BYTES) length = HEADER_BYTES;
  copy_bytes(port->request + HEADER_BYTES, bytes + HEADER_BYTES, length - HEADER_BYTES);
  wipe(bytes, length);

  port->features = space->kernel_features[kernel];
  space->buffer = arguments[2];
  space->source = arguments[3];
  space->busy = 1;
  uint32_t outcome = FAMILIES[family].call(port);
  space->busy = 0;

  bytes = buffer_bytes(env, arguments[2]);
  if (bytes) copy_bytes(bytes + REQUEST_BYTES, port->response, port->response_length);
  else outcome = OUTCOME_MESSAGE_FAILED;
  wipe(port->response, port->response_length);
  napi_create_uint32(env, outcome, &result);
  return result;
}

static void release(napi_env env, void *space, void *hint) {
  (void)env, (void)hint;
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
  if (napi_set_instance_data(env, space, release, NULL) != napi_ok) {
    free(space);
    return NULL;
  }
  uint8_t *memory = space->memory + (-(uintptr_t)space->memory & (SCRATCH_ALIGNMENT - 1));
  space->env = env;
  space->port = (port){
      .scratch = memory,
      .request = memory + SCRATCH_BYTES,
      .response = memory + SCRATCH_BYTES + REQUEST_BYTES,
      .window = memory + SCRATCH_BYTES + REQUEST_BYTES + RESPONSE_BYTES,
      .pull = pull,
  };

  napi_value kernels, families, function;
  int ok = napi_create_array(env, &kernels) == napi_ok && napi_create_array(env, &families) == napi_ok;
  const uint32_t features = cpu_features();
  for (uint32_t i = 0; ok && i < COUNT_OF(KERNELS); i++) {
    if (KERNELS[i].needs & ~features) continue;
    space->kernel_features[space->kernel_count] = KERNELS[i].allows & features;
    ok = append(env, kernels, space->kernel_count++, KERNELS[i].name);
  }
  for (uint32_t i = 0; ok && i < COUNT_OF(FAMILIES); i++) ok = append(env, families, i, FAMILIES[i].name);
  ok = ok && napi_create_function(env, "call", NAPI_AUTO_LENGTH, call, space, &function) == napi_ok &&
       napi_set_named_property(env, exports, "kernels", kernels) == napi_ok &&
       napi_set_named_property(env, exports, "families", families) == napi_ok &&
       napi_set_named_property(env, exports, "call", function) == napi_ok;
  return ok ? exports : NULL;
}
