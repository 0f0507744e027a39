/*
 * Sends work to engines. Each method has a generated list of them, best first; the last needs nothing.
 * Include it after the form's job.h.
 */
#pragma once

#include "call/call.h"
#include "call/trial.h"

typedef struct engine_option {
  method *run;
  uint16_t needs; /* features */
  uint8_t lanes;  /* items that cost the same as one */
  uint8_t least;  /* fewer items than this are cheaper further down the list */
#ifndef __wasm__
  uint8_t engine, answer; /* as in its trial */
#endif
} engine_option;

static inline int engine_is_allowed(const call *call, const engine_option *option) {
  return (option->needs & ~call->io->features) == 0;
}

#ifdef TRIAL_SEED
static int trial_passes(host_io *io, const engine_trial *trial);

/* The host is asked about the last engine too, but that one runs whatever it says. The host then drops the response. */
static NEVER_INLINE int engine_is_admitted(const call *call, const engine_option *option, const job *work) {
  if (!call->io->admits || option->answer == ANSWER_NONE) return 1;
#if FORM_IS_EDWARDS
  const unsigned slot = work->base;
#else
  const unsigned slot = work->slot;
#endif
  const engine_trial trial = {call->family,       option,      option->engine, option->answer, slot,
                              option->needs == 0, trial_passes};
  return call->io->admits(call->io, &trial) || trial.is_last;
}
#else
#define engine_is_admitted(call, option, work) 1
#endif

/* Only a build from research/ has this hook, which puts a paper's method in the place of a shipped one. */
#ifdef COMPARED_HOOK
#include COMPARED_HOOK
#else
#define compared_or(call, shipped) (shipped)
#endif

/* For methods that work item by item. An engine takes whole vectors, and a remainder only if it is worth one. */
static NEVER_INLINE group_point *run_each(call *call, const engine_option *options, job work) {
  group_point *out = work.out = TAKE(&call->memory, group_point, work.count);
  options = compared_or(call, options);
  for (size_t left = work.count; left > 0; options++) {
    if (!engine_is_allowed(call, options)) continue;
    const size_t remainder = left & (options->lanes - 1u);
    work.count = remainder >= options->least ? left : left - remainder;
    if (work.count == 0 || !engine_is_admitted(call, options, &work)) continue;
    call->engines |= options->run(&work);
    left -= work.count;
    work.out += work.count;
    if (work.points) work.points += work.count;
    if (work.scalars) work.scalars += work.count;
  }
  return out;
}

/* The first engine that may run and wants this many items. It has yet to be admitted. */
static inline const engine_option *choose(const call *call, const engine_option *options, size_t count) {
  while (!engine_is_allowed(call, options) || count < options->least) options++;
  return options;
}

/* For methods that sum their items. */
static inline void run_all(call *call, const engine_option *options, job work) {
  work.memory = &call->memory;
  const engine_option *option = choose(call, options, work.count);
  while (!engine_is_admitted(call, option, &work)) option = choose(call, option + 1, work.count);
  call->engines |= option->run(&work);
}
