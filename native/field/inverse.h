/*
 * Modular inversion in constant time, by Bernstein and Yang's division steps ("Fast constant-time gcd computation
 * and modular inversion"), in the variant that starts with delta = 1/2. Enough steps bring g to 0 and f to 1 or -1.
 *
 * A step makes (delta, f, g) into (1 - delta, g, (g - f)/2) if g is odd and delta is positive. Otherwise it makes them
 * (1 + delta, f, (g + f)/2) for an odd g, and (1 + delta, f, g/2) for an even one. Steps run in groups, on the low
 * bits.
 */
#pragma once

#include "field/gcd.h"

/* MemorySanitizer cannot see through assembly. */
#if defined(__x86_64__) && GCD_RADIX == 60 && !defined(OPAQUE_THROUGH_MEMORY)
#define INVERTS_PAIRS 1
#include "field/inverse_x64.h"
#else
#define INVERTS_PAIRS 0
#define STEPS_IN_GROUP 15

/*
 * A word holds the low bits of f or g, plus 2^20 and 2^40 times its row of the matrix, so one addition updates all
 * three. The rows start at 2^STEPS_IN_GROUP and are halved along with g, exactly.
 */
static ALWAYS_INLINE gcd_matrix gcd_group(gcd_state *state) {
  const int64_t unit = 1 << STEPS_IN_GROUP;
  int64_t f = (state->f & (unit - 1)) + (unit << 20), g = (state->g & (unit - 1)) + (unit << 40), zeta = state->zeta;
  UNROLLED_BY(5) for (unsigned step = 0; step < STEPS_IN_GROUP; step++) {
    const int64_t positive = (int64_t)opaque((uint64_t)(zeta >> 63)), odd = (int64_t)opaque((uint64_t)-(g & 1));
    const int64_t exchange = positive & odd, addend = ((f ^ positive) - positive) & odd;
    f ^= (f ^ g) & exchange;
    g = (g + addend) >> 1;
    zeta = (zeta ^ exchange) - 1;
  }
  const int64_t v = (f + ((int64_t)1 << 39)) >> 40, r = (g + ((int64_t)1 << 39)) >> 40;
  const int64_t u = ((f + (1 << 19)) >> 20) - v * (1 << 20), q = ((g + (1 << 19)) >> 20) - r * (1 << 20);
  *state = (gcd_state){(u * state->f + v * state->g) >> STEPS_IN_GROUP, (q * state->f + r * state->g) >> STEPS_IN_GROUP,
                       zeta};
  return (gcd_matrix){u, v, q, r};
}

/* This inversion keeps x secret. */
static NEVER_INLINE void number_invert(number *out, const number *x, const number *modulus, unsigned bits) {
  const size_t passes = GCD_PASSES(bits);
  gcd_run run;
  gcd_begin(&run, x, modulus);
  gcd_state state = {.zeta = -1};
  NOT_UNROLLED for (size_t pass = 0; pass < passes; pass++) {
    state.f = run.f[0], state.g = run.g[0];
    gcd_matrix t = {1, 0, 0, 1};
    NOT_UNROLLED for (unsigned i = 0; i < GCD_RADIX / STEPS_IN_GROUP; i++) t = gcd_compose(t, gcd_group(&state));
    gcd_update_numbers(&run, &t, gcd_limbs_needed(passes - pass));
    if (pass + 1 < passes) gcd_update_cofactors(&run, &t, pass);
    else gcd_finish(out, &run, &t, run.f[0], pass, passes, modulus);
  }
}
#endif
