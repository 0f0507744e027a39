/* The controls: a family with one fault for each operation, in the order of FAULTS in faulty.ts. */
#include "call/port.h"
#include "fenced_scratch.h"

uint32_t faulty_call(port *port) {
  const volatile size_t one = 1;
  scratch memory = {.bytes = port->scratch};
  port->response_length = RESPONSE_HEADER_BYTES + 1;
  uint8_t *result = port->response + RESPONSE_HEADER_BYTES;
  *result = 0;
  switch (port->request[4 * HEADER_OPERATION]) {
    case 0:
      *result = port->request[REQUEST_BYTES - 1 + one];
      break;
    case 1:
      TAKE(&memory, uint8_t, SCRATCH_ALIGNMENT)[SCRATCH_ALIGNMENT - 1 + one] = 0;
      break;
    case 2:
      *result = (uint8_t)(one << (63 + one));
      break;
    case 3:
      *result = port->features != 0;
      break;
  }
  return OUTCOME_DONE;
}
