/* Prints MXCSR before, inside and after an operation on secrets, on a CPU that claims to need Intel's steady mode. */
#define CLAIMED_FEATURES FEATURE_MCDT

#include <stdio.h>
#include <xmmintrin.h>

#include "call/guard.h"

static void report(call *call MAYBE_UNUSED, const void *in MAYBE_UNUSED, void *out MAYBE_UNUSED) {
  printf("%x ", _mm_getcsr());
}

int main(void) {
  static uint8_t request[REQUEST_BYTES], response[RESPONSE_BYTES], scratch_bytes[SCRATCH_ALIGNMENT];
  _mm_setcsr(0x7f80);
  for (uint8_t has_secret = 0; has_secret < 2; has_secret++) {
    const uint32_t header[HEADER_BYTES / 4] = {[HEADER_COUNT] = 1, [HEADER_LENGTH] = HEADER_BYTES};
    copy_bytes(request, header, sizeof header);
    host_io io = {.request = request, .response = response, .scratch = scratch_bytes};
    guarded_call(&io, &(operation){.run = report, .has_secret = has_secret, .hashes = 1}, 1, NULL);
  }
  report(NULL, NULL, NULL);
  return 0;
}
