/* The checker for valgrind and MemorySanitizer: secrets are undefined, so a branch or an address from one is reported.
 */
#include "../native/harness.h"

#ifdef TAINT_WITH_MSAN
#include <sanitizer/msan_interface.h>

#define mark_secret __msan_poison
#define mark_public __msan_unpoison

/* Its reports are in its log. */
static unsigned reports_so_far(void) { return 0; }

static uint8_t secret_bits(const uint8_t *byte) {
  uint8_t bits = 0;
  for (unsigned bit = 1; bit < 256; bit *= 2) {
    const uint8_t alone = *byte & bit;
    if (__msan_test_shadow(&alone, 1) == 0) bits |= bit;
  }
  return bits;
}
#else
#include <valgrind/memcheck.h>

#define mark_secret (void)VALGRIND_MAKE_MEM_UNDEFINED
#define mark_public (void)VALGRIND_MAKE_MEM_DEFINED

static unsigned reports_so_far(void) { return VALGRIND_COUNT_ERRORS; }

static uint8_t secret_bits(const uint8_t *byte) {
  uint8_t undefined_bits = 0;
  (void)VALGRIND_GET_VBITS(byte, &undefined_bits, 1);
  return undefined_bits;
}
#endif

static int32_t pull_marked(host_io *io, uint32_t item, uint32_t block) {
  const int32_t length = host_pull(io, item, block);
  if (((const host *)io)->stream.is_secret && length > 0 && length <= WINDOW_BYTES) mark_secret(io->window, length);
  return length;
}

uint32_t checked_call(host *host, const request *request) {
  host_io *io = &host->io;
  io->pull = pull_marked;
  for (size_t i = 0; i < request->header.secret_count; i++)
    mark_secret(io->request + request->secrets[i].start, request->secrets[i].bytes);
  const unsigned before = reports_so_far();
  const uint32_t outcome = subject_call(io);

  static uint8_t tainted[RESPONSE_BYTES];
  for (size_t i = 0; i < io->response_length; i++) tainted[i] = secret_bits(io->response + i);
  print_bytes("tainted", tainted, io->response_length);
  mark_public(io->response, io->response_length);
  printf("\"reports\":%u,", reports_so_far() - before);
  return outcome;
}
