/*
 * The trial of one engine. It asks the group's own functions for a known answer, while the host admits no other engine
 * for that job. So it depends on what a method means, and not on how its tables are laid out.
 * native/generator/known-answers.ts makes the same inputs, and computes the answers on BigInt. All of it is public.
 */
#pragma once

#include "call/guard.h"
#include "group/group.h"
#if FORM_IS_EDWARDS
#include "group/edwards/trial.h"
#else
#include "group/weierstrass/trial.h"
#endif

/* Sets up the trial's curve in `call`, gives its base point, and returns its known answers. */
static const known_answers *trial_init(call *call, trial_curve *curve, group_point *base, const engine_trial *trial);

/* p <- [2^doublings]p + addend. */
static void trial_double_add(call *call, group_point *p, unsigned doublings, const group_point *addend);

/* Gives each point Z = 1. */
static void trial_make_affine(call *call, group_point *points, size_t count);

/* Finds each point again from one coordinate and the other's sign. */
static group_point *trial_decompress(call *call, group_point *points, size_t count);

/* Gives [k]B for each scalar, where B is the trial's base point. */
static group_point *trial_base_multiply(call *call, const number *scalars, size_t count);

/* out <- [k2]B + [k0]P0 + [k1]P1. It may overwrite P2. */
static void trial_short_sum(call *call, group_point *out, group_point points[3], const number scalars[3]);

/* out <- [k1]B + [k0]P, from P's table. */
static void trial_key_sum(call *call, group_point *out, key_table *table, const number scalars[2]);

/* out <- the sum of the terms, by buckets. */
static void trial_long_sum(call *call, group_point *out, const group_point *points, const number *scalars,
                           size_t count);

/* Gives, in x, the power of each x that `inverse_root` takes, or the u that the ladder makes of it. */
static group_point *trial_on_x(call *call, const engine_trial *trial, const group_point *points, const number *scalars,
                               size_t count);

/* Wide enough for the best windows on a field of 256 bits, and small enough to leave their builder its scratch. */
#define TRIAL_TABLE_BYTES (240 * 1024)

/* out <- [k1]B + [k0]P + [k2]P, by way of a table that it builds for P. The last term takes the constant-time method.
 */
static inline void trial_tables(call *call, group_point *out, int wide, const group_point *p, const number scalars[3]) {
  const uint32_t bytes = wide ? TRIAL_TABLE_BYTES : COMB_BYTES;
  key_table *table = scratch_take(&call->memory, sizeof *table + bytes);
  *table = (key_table){.bytes = bytes, .engine = (uint8_t)table_engine(call, wide)};
  group_point term;
  table_build(call, table, p);
  trial_key_sum(call, out, table, scalars);
  table_multiply(call, &term, table, &scalars[2]);
  trial_double_add(call, out, 0, &term);
}

/* Of the first coordinates of each point. Each step is a bijection, so one half-word that differs always shows. */
static inline uint32_t fingerprint_of(const group_point *points, size_t count, unsigned coordinates) {
  uint32_t print = 0;
  NOT_UNROLLED for (const group_point *p = points; p < points + count; p++) {
    NOT_UNROLLED for (unsigned i = 0; i < 2 * NUMBER_WORDS * coordinates; i++) {
      uint32_t half;
      copy_bytes(&half, (const uint8_t *)p + 4 * i, sizeof half);
      print = (print ^ half) * (uint32_t)TRIAL_SEED;
      print ^= print >> 16;
    }
  }
  return print;
}

static NEVER_INLINE __attribute__((cold)) int gives_known_answer(host_io *io, const engine_trial *trial) {
  call own = {.io = io, .family = trial->family, .memory = {.bytes = io->scratch}}, *call = &own;
  trial_curve curve;
  group_point base;
  const known_answers *answers = trial_init(call, &curve, &base, trial);
  const unsigned answer = trial->answer, is_sum = answer >= ANSWER_SHORT_SUM;
  const size_t lanes = trial->option->lanes, base_multiples = 8 + (lanes > 1 && trial->option->least == 1);
  const size_t count = is_sum ? 1 : answer == ANSWER_FIXED_BASE ? base_multiples : lanes;
  const size_t terms = answer == ANSWER_LONG_SUM ? TRIAL_TERMS : is_sum ? 3 : count;

  /* Each lane gets a point and a scalar of its own. Five squarings make the first scalar as long as any r. */
  group_point *points = TAKE(&call->memory, group_point, terms), *out = TAKE(&call->memory, group_point, 1), p = base;
  number *scalars = TAKE(&call->memory, number, terms), k = {{TRIAL_SEED}};
  NOT_UNROLLED for (size_t i = 0; i < 4 + terms; i++) {
    scalar_multiply(call, &k, &k, &k);
    if (i < 4) continue;
    trial_double_add(call, &p, TRIAL_DOUBLINGS, &base);
    points[i - 4] = p, scalars[i - 4] = k;
  }
  trial_make_affine(call, points, terms);

  unsigned coordinates = AFFINE;
  if (answer == ANSWER_ADD) out = points;
  else if (answer == ANSWER_MULTIPLY) out = multiply_each(call, points, scalars, count);
  else if (answer == ANSWER_FIXED_BASE) out = trial_base_multiply(call, scalars, count);
  else if (answer == ANSWER_ROOT) out = trial_decompress(call, points, count);
  else if (answer == ANSWER_SHORT_SUM) trial_short_sum(call, out, points, scalars);
  else if (answer == ANSWER_LONG_SUM) trial_long_sum(call, out, points, scalars, terms);
  else if (is_sum) trial_tables(call, out, answer == ANSWER_WIDE_KEY_SUM, points, scalars);
  else out = trial_on_x(call, trial, points, scalars, count), coordinates = 1;

  if (coordinates == AFFINE) {
    /* One more addition brings every projective coordinate to bear on the affine ones. */
    NOT_UNROLLED for (size_t i = 0; i < count; i++) trial_double_add(call, &out[i], 0, &base);
    normalize_each(call, out, count);
  }
  const uint32_t known = (*answers)[answer][__builtin_ctz((unsigned)count)];
  return (call->engines >> trial->engine & 1) && fingerprint_of(out, count, coordinates) == known;
}

/* A trial starts in the middle of an operation, and may save that one's registers deeper than the guard wipes. */
static int trial_passes(host_io *io, const engine_trial *trial) {
  const int passes = gives_known_answer(io, trial);
  wipe_stack_batch();
  return opaque((uint64_t)passes) != 0;
}
