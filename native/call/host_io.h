/* How a host (the addon, the wasm module, a test) calls a family of curves. native/abi/frame.ts describes the bytes. */
#pragma once

#include "abi_constants.h"
#include "base/key_table.h"
#include "base/scratch.h"

/* Instruction sets that the kernel may use. */
enum {
  FEATURE_BMI2 = 1,
  FEATURE_ADX = 2,
  FEATURE_AVX2 = 4,
  FEATURE_IFMA = 8,
  FEATURE_AVX512 = 16,
  FEATURE_SHA = 32,
  FEATURE_A64 = 64,
  FEATURE_NEON = 128,
  FEATURE_DIT = 256,
  FEATURE_WIDE = 512,
  FEATURE_MCDT = 1024 /* the time of a vector multiplication can depend on MXCSR, and then on its operands */
};

struct engine_trial;

typedef struct host_io {
  uint8_t *request;  /* REQUEST_BYTES; wiped by the call */
  uint8_t *response; /* RESPONSE_BYTES; the host wipes it */
  uint8_t *scratch;  /* SCRATCH_BYTES, aligned to SCRATCH_ALIGNMENT */
  uint8_t *window;   /* WINDOW_BYTES */
  uint32_t features;
  key_table **tables; /* what call/handles.h found for each item, or null */
  /* Puts a block of an item's message in the window. Returns its length, 0 after the last, or -1 to give up. */
  int32_t (*pull)(struct host_io *io, uint32_t item, uint32_t block);
  uint32_t response_length; /* set by the call */
#ifndef __wasm__
  /* Says whether an engine may run, as call/trial.h describes. If this is null, every engine may. */
  int (*admits)(struct host_io *io, const struct engine_trial *trial);
  struct examiner *examiner; /* the host's own state for that */
#endif
} host_io;

/* Returns an OUTCOME. No request, however malformed, makes it touch memory outside these areas. */
typedef uint32_t family_call(host_io *io);
