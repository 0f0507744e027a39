/*
 * Modular inversion in constant time, by Bernstein and Yang's division steps ("Fast constant-time gcd computation
 * and modular inversion"), in the variant that starts with delta = 1/2.
 *
 * Throughout, f = d*x and g = e*x mod m. Enough steps bring g to 0 and f to +-1, so +-d is the inverse.
 */
#pragma once

#include "field/number.h"

/* Steps run in groups on the low bits alone. As many groups as a limb has bits for share one pass over the limbs. */
#define STEPS_IN_GROUP 15
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
#define GCD_RADIX (4 * STEPS_IN_GROUP)
__extension__ typedef __int128 gcd_sum;
#else
#define GCD_RADIX (2 * STEPS_IN_GROUP)
typedef int64_t gcd_sum;
#endif
#define GCD_LIMBS (NUMBER_BITS / GCD_RADIX + 1)
#define GCD_MASK (((uint64_t)1 << GCD_RADIX) - 1)

/* Steps that suffice for inputs of this many bits: the bound proved in HOL Light's Divstep library. */
#define GCD_STEPS(bits) ((9437 * (bits) + 1 + 4095) / 4096)

/* The top limb is signed and takes any excess. */
typedef struct {
  int64_t limb[GCD_LIMBS];
} gcd_integer;

/* (f, g) <- (u f + v g, q f + r g) / 2^steps, with |u| + |v| and |q| + |r| at most 2^steps. */
typedef struct {
  int64_t u, v, q, r;
} gcd_matrix;

typedef struct {
  int64_t f, g; /* only their low bits are right; products of them wrap around */
  int64_t zeta; /* -(delta + 1/2) */
} gcd_state;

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

static inline gcd_matrix gcd_steps(gcd_state *state) {
  gcd_matrix a = {1, 0, 0, 1};
  NOT_UNROLLED for (unsigned group = 0; group < GCD_RADIX / STEPS_IN_GROUP; group++) {
    const gcd_matrix b = gcd_group(state);
    a = (gcd_matrix){b.u * a.u + b.v * a.q, b.u * a.v + b.v * a.r, b.q * a.u + b.r * a.q, b.q * a.v + b.r * a.r};
  }
  return a;
}

/* (a, b) <- (matrix (a, b) + (ka, kb) m) / 2^radix, where the division is exact. */
static ALWAYS_INLINE void gcd_apply(gcd_integer *a, gcd_integer *b, const gcd_matrix *t, const gcd_integer *m,
                                    int64_t ka, int64_t kb) {
  gcd_sum first = 0, second = 0;
  UNROLLED for (unsigned i = 0; i < GCD_LIMBS; i++) {
    first += (gcd_sum)t->u * a->limb[i] + (gcd_sum)t->v * b->limb[i] + (gcd_sum)ka * m->limb[i];
    second += (gcd_sum)t->q * a->limb[i] + (gcd_sum)t->r * b->limb[i] + (gcd_sum)kb * m->limb[i];
    if (i > 0) {
      a->limb[i - 1] = (int64_t)((uint64_t)first & GCD_MASK);
      b->limb[i - 1] = (int64_t)((uint64_t)second & GCD_MASK);
    }
    first >>= GCD_RADIX;
    second >>= GCD_RADIX;
  }
  a->limb[GCD_LIMBS - 1] = (int64_t)first;
  b->limb[GCD_LIMBS - 1] = (int64_t)second;
}

/* a <- ka a + km m. */
static NEVER_INLINE void gcd_combine(gcd_integer *a, int64_t ka, const gcd_integer *m, int64_t km) {
  gcd_sum sum = 0;
  for (unsigned i = 0; i < GCD_LIMBS; i++) {
    sum += (gcd_sum)ka * a->limb[i] + (gcd_sum)km * m->limb[i];
    a->limb[i] = (int64_t)(i + 1 < GCD_LIMBS ? (uint64_t)sum & GCD_MASK : (uint64_t)sum);
    sum >>= GCD_RADIX;
  }
}

/* -1 if negative, otherwise 0. */
static inline int64_t gcd_sign_mask(const gcd_integer *a) {
  return (int64_t)mask_from_bit((uint64_t)a->limb[GCD_LIMBS - 1] >> 63);
}

static inline gcd_integer gcd_from_number(const number *a) {
  gcd_integer result;
  UNROLLED for (unsigned i = 0; i < GCD_LIMBS; i++) result.limb[i] = (int64_t)number_bits(a, i * GCD_RADIX, GCD_RADIX);
  return result;
}

/* 1/x mod a prime of `bits` bits, for x below it; 0 for x = 0. */
static NEVER_INLINE void number_invert(number *out, const number *x, const number *modulus, unsigned bits) {
  const gcd_integer m = gcd_from_number(modulus);
  gcd_integer f = m, g = gcd_from_number(x), d = {{0}}, e = {{1}};
  const uint64_t inverse = word_inverse(modulus->word[0]);

  const unsigned passes = (GCD_STEPS(bits) + GCD_RADIX - 1) / GCD_RADIX;
  gcd_state state = {.zeta = -1};
  NOT_UNROLLED for (unsigned pass = 0; pass < passes; pass++) {
    state.f = f.limb[0];
    state.g = g.limb[0];
    const gcd_matrix t = gcd_steps(&state);
    const uint64_t d0 = (uint64_t)d.limb[0], e0 = (uint64_t)e.limb[0];
    const int64_t kd = -(int64_t)((((uint64_t)t.u * d0 + (uint64_t)t.v * e0) * inverse) & GCD_MASK);
    const int64_t ke = -(int64_t)((((uint64_t)t.q * d0 + (uint64_t)t.r * e0) * inverse) & GCD_MASK);
    gcd_apply(&f, &g, &t, &m, 0, 0);
    gcd_apply(&d, &e, &t, &m, kd, ke);
  }

  /* Each pass adds less than m to |d|, and there are fewer than 64. Each step here halves that bound. */
  _Static_assert(GCD_STEPS(NUMBER_BITS) / GCD_RADIX < 63, "the final reduction covers 64 m");
  gcd_combine(&d, gcd_sign_mask(&f) | 1, &m, 0);
  NOT_UNROLLED for (int64_t multiple = 32; multiple > 0; multiple /= 2) {
    gcd_combine(&d, 1, &m, -multiple * (gcd_sign_mask(&d) | 1));
  }
  gcd_combine(&d, 1, &m, -gcd_sign_mask(&d));
  *out = NUMBER_ZERO;
  UNROLLED for (unsigned i = 0; i < GCD_LIMBS; i++) number_put_bits(out, i * GCD_RADIX, (uint64_t)d.limb[i]);
}
