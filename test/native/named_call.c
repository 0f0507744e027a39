/* Sends each request to the family that it names, so that one process can check them all. */
#include "host.h"
#include "registry.h"

uint32_t named_call(host_io *io) {
  (void)KERNELS;
  for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
    if (strcmp(FAMILIES[i].name, ((const host *)io)->family) == 0) return FAMILIES[i].call(io);
  }
  abort();
}
