/* Runs one operation: checks the request's frame, and leaves no secret behind in memory or in vector registers. */
#pragma once

#include "call/call.h"
#include "call/registers.h"

typedef struct {
  void (*run)(call *call, const void *inputs, void *outputs);
  uint16_t input_bytes, output_bytes;
  uint8_t folds, has_secret, takes_tables;
  uint8_t hashes; /* bit n is set if the header may name hash n */
} operation;

/* More than the deepest operation on secrets takes, for one item and for lanes. The wiping checks hold it to that. */
#ifndef STACK_BYTES_SINGLE
#define STACK_BYTES_SINGLE (8 * 1024)
#define STACK_BYTES_BATCH (32 * 1024)
#endif

/* These lie over the frames of the operation that has just returned. */
static NEVER_INLINE void wipe_stack_single(void) {
  uint8_t frames[STACK_BYTES_SINGLE];
  wipe(frames, sizeof frames);
}

static NEVER_INLINE void wipe_stack_batch(void) {
  uint8_t frames[STACK_BYTES_BATCH];
  wipe(frames, sizeof frames);
}

/* One item's terms from a wide table may fill a vector, but no table of vectors is on the stack. */
static MAYBE_UNUSED NEVER_INLINE void wipe_stack_wide_table(void) {
  uint8_t frames[STACK_BYTES_SINGLE * 3 / 2];
  wipe(frames, sizeof frames);
}

/* An optional wasm module lacks some operations. Their entries are zeros, which allow no hash, and so no request. */
static inline uint32_t guarded_call(host_io *io, const operation *operations, size_t operation_count,
                                    const struct family *family) {
  uint32_t header[HEADER_BYTES / 4];
  copy_bytes(header, io->request, sizeof header);
  const uint32_t code = header[HEADER_OPERATION], count = header[HEADER_COUNT], length = header[HEADER_LENGTH];
  const uint32_t context_length = header[HEADER_CONTEXT_LENGTH], table_length = header[HEADER_TABLE_LENGTH];
  const uint32_t flags = header[HEADER_FLAGS], hash = header[HEADER_HASH];
  const operation *op = &operations[code < operation_count ? code : 0];
  const size_t context_start = HEADER_BYTES + (size_t)count * op->input_bytes;
  io->response_length = 0;
  if (code >= operation_count || (flags & ~KNOWN_FLAGS) || count < 1 || count > MOST_ITEMS || hash > 7 ||
      !(op->hashes >> hash & 1) || context_length > (family ? REQUEST_BYTES : UINT8_MAX) || length > REQUEST_BYTES ||
      (table_length > 0 && (!op->takes_tables || table_length != count * HANDLE_BYTES)) ||
      context_start + context_length + table_length > length) {
    wipe(io->request, REQUEST_BYTES);
    return OUTCOME_MALFORMED;
  }

  call call = {
      .io = io,
      .family = family,
      .count = count,
      .flags = flags,
      .slot = header[HEADER_CURVE],
      .hash = hash,
      .length = length,
      .context = io->request + context_start,
      .context_length = context_length,
      .tables = table_length > 0 ? io->tables : NULL,
      .memory = {.bytes = io->scratch},
  };
  const uint32_t response_length = RESPONSE_HEADER_BYTES + (op->folds ? 1 : count) * op->output_bytes;
  __builtin_memset(io->response, 0, response_length);
  const uint64_t timing = op->has_secret ? steady_timing_begin() : 0;
  op->run(&call, io->request + HEADER_BYTES, io->response + RESPONSE_HEADER_BYTES);

  if (op->has_secret) {
    clear_vector_registers();
    /* A hash to a curve maps two elements for one item, and those may fill a vector. */
    if (count == 1 && !(call.engines & BATCH_ENGINE_BITS)) wipe_stack_single();
#ifndef __wasm__
    else if (count == 1 && (call.engines & WIDE_TABLE_BIT)) wipe_stack_wide_table();
#endif
    else wipe_stack_batch();
    wipe(call.memory.bytes, call.memory.used);
    steady_timing_end(timing);
  }
  wipe(io->request, length);
  if (call.pulled) wipe(io->window, WINDOW_BYTES);
  /* A signature over half a message could give away the key. */
  if (call.outcome != OUTCOME_DONE) wipe(io->response, response_length);
  else io->response_length = response_length;
  copy_bytes(io->response, &call.engines, sizeof call.engines);
  return call.outcome;
}
