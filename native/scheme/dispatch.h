/*
 * Sends work to engines. Each method has a generated list of them, best first; the last needs nothing.
 * Include it after the form's job.h.
 */
#pragma once

#include "call/call.h"

typedef struct {
  method *run;
  uint16_t needs; /* features */
  uint8_t lanes;  /* items that cost the same as one */
  uint8_t least;  /* fewer items than this are cheaper further down the list */
} choice;

static inline int choice_is_allowed(const call *call, const choice *option) {
  return (option->needs & ~call->port->features) == 0;
}

/* For methods that work item by item. An engine takes whole vectors, and a remainder only if it is worth one. */
static NEVER_INLINE MAYBE_UNUSED job_point *run_each(call *call, const choice *choices, job work) {
  job_point *out = work.out = TAKE(&call->memory, job_point, work.count);
  for (size_t left = work.count; left > 0; choices++) {
    if (!choice_is_allowed(call, choices)) continue;
    const size_t remainder = left & (choices->lanes - 1u);
    work.count = remainder >= choices->least ? left : left - remainder;
    if (work.count == 0) continue;
    call->engines |= choices->run(&work);
    left -= work.count;
    work.out += work.count;
    if (work.points) work.points += work.count;
    if (work.scalars) work.scalars += work.count;
  }
  return out;
}

/* The first engine that may run and wants this many items. */
static inline const choice *choose(const call *call, const choice *choices, size_t count) {
  while (!choice_is_allowed(call, choices) || count < choices->least) choices++;
  return choices;
}

/* For methods that sum their items. */
static inline void run_all(call *call, const choice *choices, job work) {
  work.memory = &call->memory;
  call->engines |= choose(call, choices, work.count)->run(&work);
}
