/* The checker that adds nothing, for answers alone or for tools that need no help. */
#include "harness.h"

uint32_t checked_call(host *host, const request *request) {
  (void)request;
  return subject_call(&host->io);
}
