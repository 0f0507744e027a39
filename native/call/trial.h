/*
 * How a host makes each engine compute a known answer before it gives one of its own. The dispatcher asks the host
 * about every engine that it is about to run, and the host keeps the verdicts. Wasm has none of this.
 */
#pragma once

#include "call/host_io.h"

/* native/generator/known-answers.ts says what each one is, and family.ts which methods it stands for. */
enum {
  ANSWER_ADD,
  ANSWER_MULTIPLY,
  ANSWER_FIXED_BASE,
  ANSWER_LADDER,
  ANSWER_ROOT,
  ANSWER_INVERSE_ROOT,
  ANSWER_SHORT_SUM,
  ANSWER_KEY_SUM,
  ANSWER_WIDE_KEY_SUM,
  ANSWER_LONG_SUM,
  ANSWER_KINDS,
  ANSWER_NONE = ANSWER_KINDS /* The compared methods of research/ have no trial. */
};

/* One curve's known answers, as fingerprints, for engines that take 1, 2, 4 and 8 items at once. */
typedef uint32_t known_answers[ANSWER_KINDS][4];

/* The most curves, or base points, that one family may have. Each has tables of its own, and so verdicts of its own. */
#define MOST_TRIAL_SLOTS 24

typedef struct engine_trial {
  const struct family *family;
  const struct engine_option *option;
  unsigned engine; /* the place of its bit */
  unsigned answer, slot;
  int is_last; /* in its list, so that it runs even if it is not admitted */
  /* Says whether the engine gives the known answer. It uses all of io's scratch, none of its other areas, and no
   * secret. */
  int (*passes)(host_io *io, const struct engine_trial *trial);
} engine_trial;
