/* scheme/map.h for tests: an item's message is not hashed, but is its uniform bytes. */
#pragma once

#include "scheme/shared/uniform.h"

static const uint8_t *messages_as_uniform(call *call, const uint8_t *records) {
  uint8_t *uniform = TAKE(&call->memory, uint8_t, call->count *MOST_UNIFORM_BYTES);
  for (size_t i = 0; i < call->count; i++) {
    uint32_t span[2];
    copy_bytes(span, records + i * MESSAGE_FIELD_BYTES, sizeof span);
    copy_bytes(uniform + i * MOST_UNIFORM_BYTES, call->io->request + span[0], span[1]);
  }
  return uniform;
}

#define map_sums(call, m, records, kind) map_sums(call, m, messages_as_uniform(call, records), UNIFORM_BYTES)
#include "scheme/map.h"
#undef map_sums
