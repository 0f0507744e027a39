/* The checker for qemu's traces. The plugin prints its findings when it sees the second mark. */
#include <unistd.h>

#include "../native/harness.h"
#include "marks.h"

uint32_t checked_call(host *host, const request *request) {
  (void)request;
  fflush(stdout);
  close(MARK_START);
  const uint32_t outcome = subject_call(&host->io);
  close(MARK_END);
  return outcome;
}
