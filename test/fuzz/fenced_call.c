/* The checker for the sanitizer build. The sanitizers speak for themselves. */
#include "../native/harness.h"
#include "fenced_scratch.h"

uint32_t checked_call(host *host, const request *request) {
  (void)request;
  const uint32_t outcome = subject_call(&host->io);
  fenced_release();
  return outcome;
}
