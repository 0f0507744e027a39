/* Moves requests and responses between a JavaScript array and the host's own memory. */
#pragma once

#define NAPI_VERSION 8
#include <node_api.h>

#include "addon/system.h"
#include "base/secret.h"
#include "call/host_io.h"

#define BUFFER_BYTES (REQUEST_BYTES + RESPONSE_BYTES + WINDOW_BYTES)
#define IO_BYTES (SCRATCH_ALIGNMENT + SCRATCH_BYTES + BUFFER_BYTES)

static void io_place(host_io *p, uint8_t memory[IO_BYTES], int32_t (*pull)(host_io *, uint32_t, uint32_t)) {
  uint8_t *scratch = memory + (-(uintptr_t)memory & (SCRATCH_ALIGNMENT - 1)), *request = scratch + SCRATCH_BYTES;
  *p = (host_io){
      .scratch = scratch,
      .request = request,
      .response = request + REQUEST_BYTES,
      .window = request + REQUEST_BYTES + RESPONSE_BYTES,
      .pull = pull,
  };
}

/* Null unless the value is a Uint8Array. */
static uint8_t *any_bytes_of(napi_env env, napi_value value, size_t *length) {
  napi_typedarray_type type;
  void *bytes;
  if (napi_get_typedarray_info(env, value, &type, length, &bytes, NULL, NULL) != napi_ok) return NULL;
  return type == napi_uint8_array ? bytes : NULL;
}

/* Null unless it also has this length, right now. */
static uint8_t *bytes_of(napi_env env, napi_value value, size_t expected) {
  size_t length;
  uint8_t *bytes = any_bytes_of(env, value, &length);
  return bytes && length == expected ? bytes : NULL;
}

/* The kernel must see the length that was copied, even if another thread rewrites the buffer meanwhile. */
static void request_take(host_io *p, uint8_t *bytes) {
  uint32_t length;
  copy_bytes(p->request, bytes, HEADER_BYTES);
  copy_bytes(&length, p->request + 4 * HEADER_LENGTH, sizeof length);
  if (length < HEADER_BYTES || length > REQUEST_BYTES) length = HEADER_BYTES;
  copy_bytes(p->request + HEADER_BYTES, bytes + HEADER_BYTES, length - HEADER_BYTES);
  wipe(bytes, length);
}

/* Returns the outcome, which is a failure if the buffer has gone. */
static uint32_t response_give(host_io *p, uint8_t *bytes, uint32_t outcome) {
  if (bytes) copy_bytes(bytes + REQUEST_BYTES, p->response, p->response_length);
  wipe(p->response, p->response_length);
  return bytes ? outcome : OUTCOME_MESSAGE_FAILED;
}
