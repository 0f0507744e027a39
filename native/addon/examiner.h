/*
 * Runs the trials of call/trial.h, and keeps their verdicts for the life of the process. Nothing here waits for another
 * thread: two that reach an untried engine together both try it.
 *
 * An engine that fails one trial is not used again in that family. The tables that it built are its own, or carry its
 * bit, so no other engine reads them.
 */
#pragma once

#include "addon/system.h"
#include "base/secret.h"
#include "call/trial.h"

/* Beside the ABI's outcomes: an engine has failed that the caller did not know of; a trial could get no memory. */
enum { OUTCOME_ENGINE_FAILED = 64, OUTCOME_NO_MEMORY };

/* One family's. Each word is a set of engines' bits, which only grows. */
typedef struct {
  uint32_t failed, passed[MOST_TRIAL_SLOTS][ANSWER_KINDS];
} verdicts;

/* A family, as one call sees it. */
typedef struct examiner {
  family_call *call;
  verdicts *verdicts;
  uint32_t known_failures;     /* as the caller last read them */
  const engine_trial *running; /* the innermost trial, if there is one */
  int lacked_memory;
  int ran_unadmitted; /* whether some list had no engine left */
} examiner;

static inline uint32_t failures_of(const verdicts *v) { return __atomic_load_n(&v->failed, __ATOMIC_ACQUIRE); }

/* The operation that is waiting may need all of its scratch, so a trial gets its own. */
static NEVER_INLINE int trial_run(const host_io *waiting, const engine_trial *trial) {
  examiner *e = waiting->examiner;
  uint8_t *memory = malloc(SCRATCH_ALIGNMENT + SCRATCH_BYTES);
  if (!memory) {
    e->lacked_memory = 1;
    return 0;
  }
  host_io io = {.features = waiting->features, .admits = waiting->admits, .examiner = e};
  io.scratch = memory + (-(uintptr_t)memory & (SCRATCH_ALIGNMENT - 1));
  const engine_trial *outer = e->running;
  e->running = trial;
  const int passes = trial->passes(&io, trial);
  e->running = outer;
  free(memory);
  /* A trial that had to use an untried or faulty engine shows nothing about its own. */
  if (e->lacked_memory || e->ran_unadmitted) return 0;
  uint32_t *set = passes ? &e->verdicts->passed[trial->slot][trial->answer] : &e->verdicts->failed;
  __atomic_fetch_or(set, 1u << trial->engine, __ATOMIC_RELEASE);
  return passes;
}

static int examiner_admits(host_io *io, const engine_trial *trial) {
  examiner *e = io->examiner;
  if (e->running && e->running->answer == trial->answer) return trial->engine == e->running->engine;
  const uint32_t bit = 1u << trial->engine;
  const uint32_t passed = __atomic_load_n(&e->verdicts->passed[trial->slot][trial->answer], __ATOMIC_ACQUIRE);
  const int admits = !(failures_of(e->verdicts) & bit) && ((passed & bit) || trial_run(io, trial));
  if (!admits && trial->is_last) e->ran_unadmitted = 1;
  return admits;
}

/*
 * Runs the request. If the family's failures are then not those that the caller knows, there is no response: the caller
 * reads them, decides whether the engines that are left will do, and asks again.
 */
static uint32_t examined_call(host_io *io, examiner *e) {
  io->admits = examiner_admits;
  io->examiner = e;
  const uint32_t outcome = e->call(io);
  if (!e->lacked_memory && !e->ran_unadmitted && failures_of(e->verdicts) == e->known_failures) return outcome;
  wipe(io->response, io->response_length);
  io->response_length = 0;
  return e->lacked_memory ? OUTCOME_NO_MEMORY : OUTCOME_ENGINE_FAILED;
}
