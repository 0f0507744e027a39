/* A wasm module, translated by wasm2c, behind a family's interface. Copies carry valgrind's marks with them. */
#include "../native/host.h"
#include "module.h"

struct w2c_host {
  host_io *io;
  w2c_module *instance;
};

/* The memory moves when it grows to hold a key's table. */
static uint8_t *buffer_of(const struct w2c_host *caller) {
  return w2c_module_memory(caller->instance)->data + w2c_module_buffer(caller->instance);
}

u32 w2c_host_pull(struct w2c_host *caller, u32 item, u32 block) {
  const int32_t length = caller->io->pull(caller->io, item, block);
  if (length > 0 && length <= WINDOW_BYTES)
    copy_bytes(buffer_of(caller) + REQUEST_BYTES + RESPONSE_BYTES, caller->io->window, (size_t)length);
  return (u32)length;
}

/* A module does not say how long its response is, so the length that the driver expects stands. */
uint32_t translated_call(host_io *io) {
  static w2c_module instance;
  static struct w2c_host caller;
  if (!caller.instance) {
    wasm_rt_init();
#if READS_MESSAGES
    wasm2c_module_instantiate(&instance, &caller);
#else
    wasm2c_module_instantiate(&instance);
#endif
    caller.instance = &instance;
  }
  uint32_t length;
  copy_bytes(&length, io->request + 4 * HEADER_LENGTH, sizeof length);
  copy_bytes(buffer_of(&caller), io->request, length);
  caller.io = io;
  const uint32_t outcome = w2c_module_call(&instance);
  copy_bytes(io->response, buffer_of(&caller) + REQUEST_BYTES, io->response_length);
  return outcome;
}
