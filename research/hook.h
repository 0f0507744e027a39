/* What native/group/dispatch.h includes in a build with the compared methods. */
#pragma once

/* The engines of the compared method `code` where it stands in for the list that begins with `shipped`, or null. */
const void *compared_engines(unsigned code, uintptr_t shipped);

static inline unsigned compared_code(const call *call) { return call->flags >> 24; }

static inline const engine_option *compared_or(call *call, const engine_option *shipped) {
  const engine_option *options = compared_engines(compared_code(call), (uintptr_t)shipped->run);
  if (!options) return shipped;
  /* This method has one engine, which not every kernel allows. */
  if (compared_code(call) == COMPARED_PARTS_IN_LANES && !engine_is_allowed(call, options)) {
    call->outcome = OUTCOME_MALFORMED;
    return shipped;
  }
  call->engines |= COMPARED_BIT;
  return options;
}
