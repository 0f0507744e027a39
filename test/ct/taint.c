/* The checker for valgrind and MemorySanitizer: secrets are undefined, so a branch or an address from one is reported.
 */
#include "../native/harness.h"

#ifdef TAINT_WITH_MSAN
#include <sanitizer/msan_interface.h>

#define mark_secret __msan_poison
#define mark_public __msan_unpoison

/* Its reports are in its log. */
static unsigned reports_so_far(void) { return 0; }

static uint8_t is_secret(const uint8_t *byte) { return __msan_test_shadow(byte, 1) == 0; }
#else
#include <valgrind/memcheck.h>

#define mark_secret (void)VALGRIND_MAKE_MEM_UNDEFINED
#define mark_public (void)VALGRIND_MAKE_MEM_DEFINED

static unsigned reports_so_far(void) { return VALGRIND_COUNT_ERRORS; }

static uint8_t is_secret(const uint8_t *byte) {
  uint8_t undefined_bits = 0;
  (void)VALGRIND_GET_VBITS(byte, &undefined_bits, 1);
  return undefined_bits != 0;
}
#endif

uint32_t checked_call(host *host, const request *request) {
  port *port = &host->port;
  for (size_t i = 0; i < request->header.secret_count; i++)
    mark_secret(port->request + request->secrets[i].start, request->secrets[i].bytes);
  const unsigned before = reports_so_far();
  const uint32_t outcome = subject_call(port);

  static uint8_t tainted[RESPONSE_BYTES];
  for (size_t i = 0; i < port->response_length; i++) tainted[i] = is_secret(port->response + i);
  print_bytes("tainted", tainted, port->response_length);
  mark_public(port->response, port->response_length);
  printf("\"reports\":%u,", reports_so_far() - before);
  return outcome;
}
