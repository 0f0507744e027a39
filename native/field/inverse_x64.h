/*
 * This is inverse.h's inversion on x64. Each step waits for the one before, which leaves the CPU room for other work.
 * So a pass is applied to the whole numbers late, a limb at a time, in the gaps between the next pass's steps. The
 * assembly's "memory" clobbers keep each piece in its gap.
 */
#pragma once

#include "field/gcd.h"

#define GCD_GAPS 15
#define GAPS_FOR_NUMBERS 5

typedef struct {
  gcd_run run;
  gcd_matrix t; /* the pass that is yet to be applied */
  int64_t carry[2];
  size_t number_limbs, cofactor_limbs; /* how many it is applied to; none if there is no such pass */
} gcd_late;

static inline void gcd_late_begin(gcd_late *late, gcd_state *state, const number *x, const number *modulus) {
  gcd_begin(&late->run, x, modulus);
  late->number_limbs = late->cofactor_limbs = 0;
  *state = (gcd_state){late->run.f[0], late->run.g[0], -1};
}

/* Does one gap's share of gcd_update_numbers and gcd_update_cofactors. */
static ALWAYS_INLINE void gcd_catch_up(gcd_late *late, unsigned gap) {
  const int of_numbers = gap < GAPS_FOR_NUMBERS;
  int64_t *a = of_numbers ? late->run.f : late->run.d, *b = of_numbers ? late->run.g : late->run.e;
  const size_t length = of_numbers ? late->number_limbs : late->cofactor_limbs, dropped = (size_t)of_numbers;
  const unsigned most = of_numbers ? GCD_LIMBS : GCD_PASSES(NUMBER_BITS) - 2;
  const unsigned gaps = of_numbers ? GAPS_FOR_NUMBERS : GCD_GAPS - GAPS_FOR_NUMBERS;
  const unsigned place = of_numbers ? gap : gap - GAPS_FOR_NUMBERS;
  UNROLLED for (unsigned i = (most * place + gaps - 1) / gaps; i < (most * (place + 1) + gaps - 1) / gaps; i++) {
    if (i < length) gcd_apply_limb(a, b, &late->t, late->carry, i, dropped);
  }
  if (place + 1 < gaps || late->number_limbs == 0) return;
  a[length - dropped] = late->carry[0], b[length - dropped] = late->carry[1];
  /* These are d and e after the first pass, which has no limbs to work on. */
  if (of_numbers) late->carry[0] = late->t.v, late->carry[1] = late->t.r;
}

/* Ends a pass. Only the lowest limbs of the new f and g are needed at once. */
static ALWAYS_INLINE void gcd_postpone(gcd_late *late, gcd_state *state, gcd_matrix t, size_t pass, size_t passes) {
  const int64_t *f = late->run.f, *g = late->run.g;
  state->f = gcd_carry((gcd_sum)t.u * f[0] + (gcd_sum)t.v * g[0]) + t.u * f[1] + t.v * g[1];
  state->g = gcd_carry((gcd_sum)t.q * f[0] + (gcd_sum)t.r * g[0]) + t.q * f[1] + t.r * g[1];
  late->t = t;
  late->number_limbs = gcd_limbs_needed(passes - pass), late->cofactor_limbs = pass;
}

/*
 * This is one step, in instructions that every x64 CPU has. It keeps only f >> 1, since f is odd. The new g is then
 * g >> 1, to which an odd g adds 1 and either f >> 1 or its complement. The carry flag is both the test and the 1.
 * The order of the instructions was found by timing. Macros repeat it, because in .rept the assembler for macOS reads
 * $63 as an argument.
 */
/* clang-format off */
#define GCD_STEP(g, zeta, next_g, next_zeta) \
  "mov %[minus_two], %[exchanged]\n"         \
  "mov " zeta ", " next_g "\n"               \
  "lea -1(" zeta "), " next_zeta "\n"        \
  "sar $63, " next_g "\n"                    \
  "sub " zeta ", %[exchanged]\n"             \
  "shr $63, " zeta "\n"                      \
  "mov " g ", %[half_g]\n"                   \
  "xor %[half_f], " next_g "\n"              \
  "sar %[half_g]\n"                          \
  "cmovnc %[zero], " next_g "\n"             \
  "adc %[half_g], " next_g "\n"              \
  "test " g ", " zeta "\n"                   \
  "cmovnz %[half_g], %[half_f]\n"            \
  "cmovnz %[exchanged], " next_zeta "\n"
#define GCD_TWO_STEPS                                        \
  GCD_STEP("%[g]", "%[zeta]", "%[other_g]", "%[other_zeta]") \
  GCD_STEP("%[other_g]", "%[other_zeta]", "%[g]", "%[zeta]")
/* clang-format on */

/*
 * Runs 20 steps. A word holds the low bits of f or g, plus 2^21 and 2^42 times its row of the matrix, so one addition
 * updates all three. The rows start at 2^20 and are halved along with g, exactly. An entry fits 21 bits because it is
 * never -2^20: a new row is half of one row, or half the sum or difference of two independent ones.
 */
static ALWAYS_INLINE gcd_matrix gcd_group(gcd_state *state, gcd_late *late, unsigned group) {
  static const int64_t zero = 0, minus_two = -2;
  const int64_t low = (1 << 20) - 1, field = (1 << 21) - 1, bias = (low << 21) + (1 << 20);
  int64_t half_f = (state->f >> 1 & low >> 1) + ((int64_t)1 << 40), g = (state->g & low) + ((int64_t)1 << 62);
  int64_t zeta = state->zeta, other_g, other_zeta, half_g, exchanged;
  UNROLLED for (unsigned i = 0; i < 5; i++) {
    __asm__ volatile(GCD_TWO_STEPS GCD_TWO_STEPS
                     : [half_f] "+&r"(half_f), [g] "+&r"(g), [zeta] "+&r"(zeta), [other_g] "=&r"(other_g),
                       [other_zeta] "=&r"(other_zeta), [half_g] "=&r"(half_g), [exchanged] "=&r"(exchanged)
                     : [zero] "m"(zero), [minus_two] "m"(minus_two)
                     : "cc", "memory");
    gcd_catch_up(late, 5 * group + i);
  }
  half_f += bias / 2, g += bias;
  const int64_t u = (half_f >> 20 & field) - low, v = half_f >> 41, q = (g >> 21 & field) - low, r = g >> 42;
  *state = (gcd_state){(u * state->f + v * state->g) >> 20, (q * state->f + r * state->g) >> 20, zeta};
  return (gcd_matrix){u, v, q, r};
}

/* This inversion keeps x secret. */
static NEVER_INLINE void number_invert(number *out, const number *x, const number *modulus, unsigned bits) {
  const size_t passes = GCD_PASSES(bits);
  gcd_late late;
  gcd_state state;
  gcd_late_begin(&late, &state, x, modulus);
  NOT_UNROLLED for (size_t pass = 0; pass < passes; pass++) {
    gcd_matrix t = {1, 0, 0, 1};
    UNROLLED for (unsigned group = 0; group < 3; group++) t = gcd_compose(t, gcd_group(&state, &late, group));
    gcd_postpone(&late, &state, t, pass, passes);
  }
  gcd_finish(out, &late.run, &late.t, state.f, passes - 1, passes, modulus);
}
