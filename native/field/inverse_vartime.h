/*
 * Modular inversion of a public number, by the binary gcd: take the smaller of f and g from the larger, and drop all
 * the low zeros. A pass compares only their leading bits, as in Pornin's "Optimized Binary GCD for Modular Inversion".
 * Its matrix is exact whatever the comparisons say, so a wrong one only leaves a number negative, which is then mended.
 */
#pragma once

#include "field/inverse.h"

/* A module that must be small leaves public numbers to the constant-time inversion. */
#ifdef ONE_INVERSION
#define number_invert_vartime number_invert
#else
/* A pass sees only the two ends of f and of g. */
typedef struct {
  uint64_t low, high;
} gcd_ends;

/* Where the mask is set, b <- a. Then a <- a - b with the old b, negated where the mask is set. */
static ALWAYS_INLINE void gcd_subtract(uint64_t *a, uint64_t *b, uint64_t mask) {
  const uint64_t difference = *a - *b;
  *b += difference & mask;
  *a = (difference ^ mask) - mask;
}

/* Halves g 30 times. A word holds a row of the matrix. Masks do the choosing, since no CPU could predict it. */
static ALWAYS_INLINE gcd_matrix gcd_group_vartime(gcd_ends *f, gcd_ends *g) {
  uint64_t f_row = 1, g_row = (uint64_t)1 << 32, left = 30;
  const uint64_t stop = (uint64_t)1 << 63;
  for (uint64_t zeros = (uint64_t)__builtin_ctzll(g->low | stop); zeros < left;) {
    g->low >>= zeros, g->high >>= zeros, f_row <<= zeros, left -= zeros;
    zeros = (uint64_t)__builtin_ctzll((g->low - f->low) | stop);
    const uint64_t less = opaque((uint64_t)((int64_t)(g->high - f->high) >> 63));
    gcd_subtract(&g->high, &f->high, less);
    gcd_subtract(&g->low, &f->low, less);
    gcd_subtract(&g_row, &f_row, less);
  }
  g->low >>= left, g->high >>= left, f_row <<= left;
  const int64_t u = (int32_t)f_row, q = (int32_t)g_row;
  return (gcd_matrix){u, ((int64_t)f_row - u) >> 32, q, ((int64_t)g_row - q) >> 32};
}

static inline gcd_ends gcd_ends_of(const gcd_limb *a, size_t length, unsigned shift) {
  return (gcd_ends){(uint64_t)a[0], (uint64_t)((((gcd_sum)a[length - 1] << GCD_RADIX) + a[length - 2]) >> shift)};
}

/* If `a` is negative, this negates it and the row that made it. */
static inline void gcd_mend_vartime(gcd_limb *a, size_t length, gcd_limb *left, gcd_limb *right) {
  if (a[length - 1] >= 0) return;
  gcd_limb carry = 0;
  NOT_UNROLLED for (size_t i = 0; i < length; i++) {
    carry -= a[i];
    a[i] = carry & (gcd_limb)GCD_MASK;
    carry >>= GCD_RADIX;
  }
  *left = -*left, *right = -*right;
}

/* This inversion shows x by its time. Zero, and any x that outlasts the division steps' passes, is left to them. */
static NEVER_INLINE void number_invert_vartime(number *out, const number *x, const number *modulus, unsigned bits) {
  gcd_run run;
  gcd_begin(&run, x, modulus);
  size_t length = GCD_LIMBS, cofactor_length = 0;
  NOT_UNROLLED for (size_t passes = 1; passes <= GCD_PASSES(bits); passes++) {
    while (length > 2 && !(run.f[length - 1] | run.g[length - 1])) length--;
    /* The top two limbs give up to 62 leading bits. */
    const int excess = GCD_RADIX + 2 - __builtin_clzll((uint64_t)(run.f[length - 1] | run.g[length - 1] | 1));
    const unsigned shift = excess > 0 ? (unsigned)excess : 0;
    gcd_ends f = gcd_ends_of(run.f, length, shift), g = gcd_ends_of(run.g, length, shift);
    gcd_matrix t = gcd_group_vartime(&f, &g);
    if (GCD_RADIX == 60) t = gcd_compose(t, gcd_group_vartime(&f, &g));
    gcd_update_numbers(&run, &t, length);
    gcd_mend_vartime(run.f, length, &t.u, &t.v);
    gcd_mend_vartime(run.g, length, &t.q, &t.r);
    if (length == 2 && run.f[0] == 1 && run.f[1] == 0) {
      gcd_finish(out, &run, &t, 1, cofactor_length, passes, modulus);
      return;
    }
    gcd_update_cofactors(&run, &t, cofactor_length);

    /* A new limb that holds only the signs goes back into the one below. */
    gcd_limb *d = &run.d[cofactor_length], *e = &run.e[cofactor_length];
    if (cofactor_length > 0 && (uint64_t)((*d + 1) | (*e + 1)) <= 1) {
      d[-1] += *d * ((gcd_limb)1 << GCD_RADIX), e[-1] += *e * ((gcd_limb)1 << GCD_RADIX);
    } else {
      cofactor_length++;
    }
  }
  number_invert(out, x, modulus, bits);
}
#endif
