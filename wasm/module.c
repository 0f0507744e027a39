/* The entry of a family's wasm module. JavaScript writes straight into its buffer. */
#include "call/host_io.h"

family_call FAMILY_CALL;

__attribute__((import_module("host"), import_name("pull"))) int32_t host_pull(uint32_t item, uint32_t block);

static ALIGNED(SCRATCH_ALIGNMENT) uint8_t buffer[REQUEST_BYTES + RESPONSE_BYTES + WINDOW_BYTES];
static ALIGNED(SCRATCH_ALIGNMENT) uint8_t scratch_bytes[SCRATCH_BYTES];

static int32_t pull(host_io *io, uint32_t item, uint32_t block) {
  (void)io;
  return host_pull(item, block);
}

__attribute__((export_name("buffer"))) uint8_t *module_buffer(void) { return buffer; }

__attribute__((export_name("call"))) uint32_t module_call(void) {
  host_io io = {
      .request = buffer,
      .response = buffer + REQUEST_BYTES,
      .window = buffer + REQUEST_BYTES + RESPONSE_BYTES,
      .scratch = scratch_bytes,
      .pull = pull,
  };
  return FAMILY_CALL(&io);
}
