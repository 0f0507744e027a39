/* The controls: a family with one fault for each operation, in the order of FAULTS in faulty.ts. */
#include "call/host_io.h"
#include "fenced_scratch.h"

uint32_t faulty_call(host_io *io) {
  const volatile size_t one = 1;
  scratch memory = {.bytes = io->scratch};
  io->response_length = RESPONSE_HEADER_BYTES + 1;
  uint8_t *result = io->response + RESPONSE_HEADER_BYTES;
  *result = 0;
  switch (io->request[4 * HEADER_OPERATION]) {
    case 0:
      *result = io->request[REQUEST_BYTES - 1 + one];
      break;
    case 1:
      TAKE(&memory, uint8_t, SCRATCH_ALIGNMENT)[SCRATCH_ALIGNMENT - 1 + one] = 0;
      break;
    case 2:
      *result = (uint8_t)(one << (63 + one));
      break;
    case 3:
      *result = io->features != 0;
      break;
  }
  return OUTCOME_DONE;
}
