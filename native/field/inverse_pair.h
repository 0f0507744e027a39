/*
 * Two of inverse.h's inversions side by side, each with its own modulus, in AVX's 32-bit lanes. Lanes 0 and 1 serve the
 * first and lanes 2 and 3 the second: f, g and delta twice over, beside the two columns of the matrix. The steps leave
 * the integer units idle, so those apply the pass before meanwhile, as in inverse_x64.h.
 */
#pragma once

#include "field/inverse.h"

#if INVERTS_PAIRS
#define WITH_AVX __attribute__((target("avx")))

typedef int32_t gcd_lanes __attribute__((vector_size(16)));
typedef struct {
  gcd_lanes f, g, uv, qr;
  gcd_lanes odd; /* positive where g is odd, and otherwise zero */
  gcd_lanes eta; /* -2 delta, which is odd */
} gcd_vectors;

/*
 * Runs one step. vpsignd gives plus, minus or zero times its operand, which is all that a step chooses between. The
 * next parity is taken before the halving, so the chain is four instructions.
 */
static WITH_AVX ALWAYS_INLINE void gcd_lane_step(gcd_vectors *s) {
  gcd_lanes choice, t;
  __asm__ volatile(
      "vpsignd %[odd], %[eta], %[choice]\n"
      "vpsignd %[choice], %[f], %[t]\n vpaddd %[t], %[g], %[g]\n vpand %[two], %[g], %[odd]\n"
      "vpsignd %[choice], %[uv], %[t]\n vpaddd %[t], %[qr], %[qr]\n"
      "vpsrad $31, %[choice], %[choice]\n"
      "vpxor %[choice], %[eta], %[eta]\n vpaddd %[choice], %[two], %[t]\n vpsubd %[t], %[eta], %[eta]\n"
      "vpand %[choice], %[g], %[t]\n vpaddd %[t], %[f], %[f]\n vpsrad $1, %[g], %[g]\n"
      "vpand %[choice], %[qr], %[t]\n vpaddd %[t], %[uv], %[uv]\n vpaddd %[uv], %[uv], %[uv]\n"
      : [f] "+&x"(s->f), [g] "+&x"(s->g), [uv] "+&x"(s->uv), [qr] "+&x"(s->qr), [eta] "+&x"(s->eta),
        [odd] "+&x"(s->odd), [choice] "=&x"(choice), [t] "=&x"(t)
      : [two] "x"((gcd_lanes){2, 2, 2, 2})
      : "memory");
}

/* Inverts each x in place, as number_invert does, and keeps both secret. Needs AVX, and the bits of the longer modulus.
 */
static WITH_AVX NEVER_INLINE void number_invert_pair(number x[2], const number *const moduli[2], unsigned bits) {
  const size_t passes = GCD_PASSES(bits);
  gcd_late late[2];
  gcd_state states[2];
  gcd_matrix early[2];
  for (unsigned i = 0; i < 2; i++) gcd_late_begin(&late[i], &states[i], &x[i], moduli[i]);
  gcd_vectors s = {.eta = {-1, -1, -1, -1}};
  NOT_UNROLLED for (size_t pass = 0; pass < passes; pass++) {
    /* A lane has room for 30 steps. Each half of a pass lends its gaps to one of the inversions. */
    UNROLLED for (unsigned half = 0; half < 2; half++) {
      s.f = (gcd_lanes){(int32_t)states[0].f, (int32_t)states[0].f, (int32_t)states[1].f, (int32_t)states[1].f};
      s.g = (gcd_lanes){(int32_t)states[0].g, (int32_t)states[0].g, (int32_t)states[1].g, (int32_t)states[1].g};
      s.uv = (gcd_lanes){1, 0, 1, 0}, s.qr = (gcd_lanes){0, 1, 0, 1}, s.odd = s.g & 1;
      UNROLLED for (unsigned gap = 0; gap < GCD_GAPS; gap++) {
        gcd_lane_step(&s);
        gcd_lane_step(&s);
        gcd_catch_up(&late[half], gap);
      }
      UNROLLED for (unsigned i = 0; i < 2; i++) {
        const gcd_matrix t = {s.uv[2 * i], s.uv[2 * i + 1], s.qr[2 * i], s.qr[2 * i + 1]};
        const int64_t f = states[i].f, g = states[i].g;
        if (half == 0) early[i] = t, states[i].f = (t.u * f + t.v * g) >> 30, states[i].g = (t.q * f + t.r * g) >> 30;
        else gcd_postpone(&late[i], &states[i], gcd_compose(early[i], t), pass, passes);
      }
    }
  }
  for (unsigned i = 0; i < 2; i++)
    gcd_finish(&x[i], &late[i].run, &late[i].t, states[i].f, passes - 1, passes, moduli[i]);
}
#endif
