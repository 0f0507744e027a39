/*
 * What the inversions share. Each runs a gcd on f = m and g = x in passes. A pass finds a matrix from a few bits of f
 * and g, and only then applies it to the whole numbers.
 *
 * After n passes, 2^(n GCD_RADIX) f = d x and 2^(n GCD_RADIX) g = e x mod m. The cofactors d and e are plain integers
 * of at most 2^(n GCD_RADIX) in size. So they are short at first, and only d is ever reduced, once f is 1 or -1.
 */
#pragma once

#include "field/number.h"

#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
#define GCD_RADIX 60
__extension__ typedef __int128 gcd_sum;
#else
#define GCD_RADIX 30
typedef int64_t gcd_sum;
#endif

/* Wasm multiplies 64 bits by 64 either way, and loses time if it must widen a limb first. */
#if GCD_RADIX == 60 || defined(__wasm__)
typedef int64_t gcd_limb;
#else
typedef int32_t gcd_limb;
#endif

#define GCD_LIMBS (NUMBER_BITS / GCD_RADIX + 1)
#define GCD_MASK (((uint64_t)1 << GCD_RADIX) - 1)

/*
 * For an odd f and 0 <= g <= f <= 2^bits, n division steps bring g to 0 if 9437 bits + 1 <= 4096 n. That is the theorem
 * DIVSTEP_ENDTOEND_BITS_SIMPLE, which is proved in HOL Light on its Divstep library.
 */
#define GCD_STEPS(bits) ((9437 * (bits) + 1 + 4095) / 4096)
#define GCD_PASSES(bits) ((GCD_STEPS(bits) + GCD_RADIX - 1) / GCD_RADIX)

/* An inversion gives 1/x mod a prime of `bits` bits, for x below it, and 0 for x = 0. `out` may be `x`. */
typedef void inversion(number *out, const number *x, const number *modulus, unsigned bits);

/* (f, g) <- (u f + v g, q f + r g) / 2^steps, with |u| + |v| and |q| + |r| at most 2^steps. */
typedef struct {
  gcd_limb u, v, q, r;
} gcd_matrix;

/* Division steps work on this. */
typedef struct {
  int64_t f, g; /* only their low bits are right; products of them wrap around */
  int64_t zeta; /* -(delta + 1/2) */
} gcd_state;

/* The top limb of each integer is signed, and takes any excess. */
typedef struct {
  gcd_limb f[GCD_LIMBS], g[GCD_LIMBS];
  gcd_limb d[GCD_PASSES(NUMBER_BITS)], e[GCD_PASSES(NUMBER_BITS)];
} gcd_run;

/* Gives sum >> GCD_RADIX. On x64 the barrier keeps out the double shift, which AMD's CPUs run slowly. */
static ALWAYS_INLINE gcd_limb gcd_carry(gcd_sum sum) {
#if defined(__x86_64__) && GCD_RADIX == 60
  return (int64_t)(opaque((uint64_t)sum >> 60) + ((uint64_t)(sum >> 64) << 4));
#else
  return (gcd_limb)(sum >> GCD_RADIX);
#endif
}

/* Gives the matrix that does `a` and then `b`. */
static ALWAYS_INLINE gcd_matrix gcd_compose(gcd_matrix a, gcd_matrix b) {
  return (gcd_matrix){b.u * a.u + b.v * a.q, b.u * a.v + b.v * a.r, b.q * a.u + b.r * a.q, b.q * a.v + b.r * a.r};
}

static NEVER_INLINE void gcd_split(gcd_limb *limbs, const number *a) {
  UNROLLED for (unsigned i = 0; i < GCD_LIMBS; i++) limbs[i] = (gcd_limb)number_bits(a, i * GCD_RADIX, GCD_RADIX);
}

static inline void gcd_begin(gcd_run *run, const number *x, const number *modulus) {
  gcd_split(run->f, modulus);
  gcd_split(run->g, x);
  run->d[0] = 0, run->e[0] = 1;
}

/* A limb of f and g decides a pass. So only one is needed for each pass that is left, and one for the sign of f. */
static inline size_t gcd_limbs_needed(size_t passes_left) { return smaller(GCD_LIMBS, passes_left + 1); }

/* Computes limb i of t (a, b), and stores it `dropped` places lower. Limb 0 takes no carries. */
static ALWAYS_INLINE void gcd_apply_limb(gcd_limb *a, gcd_limb *b, const gcd_matrix *t, gcd_limb carry[2], size_t i,
                                         size_t dropped) {
  const gcd_sum first = (gcd_sum)t->u * a[i] + (gcd_sum)t->v * b[i] + (i > 0 ? carry[0] : 0);
  const gcd_sum second = (gcd_sum)t->q * a[i] + (gcd_sum)t->r * b[i] + (i > 0 ? carry[1] : 0);
  carry[0] = gcd_carry(first), carry[1] = gcd_carry(second);
  if (i < dropped) return;
  a[i - dropped] = (gcd_limb)((uint64_t)first & GCD_MASK), b[i - dropped] = (gcd_limb)((uint64_t)second & GCD_MASK);
}

/* (a, b) <- t (a, b), from `length` limbs to one more. If `dropped` is 1, the lowest limb is zero and is left out. */
static ALWAYS_INLINE void gcd_apply(gcd_limb *a, gcd_limb *b, gcd_matrix t, size_t length, size_t dropped) {
  gcd_limb carry[2] = {0, 0};
  gcd_apply_limb(a, b, &t, carry, 0, dropped);
  NOT_UNROLLED for (size_t i = 1; i < length; i++) gcd_apply_limb(a, b, &t, carry, i, dropped);
  a[length - dropped] = carry[0], b[length - dropped] = carry[1];
}

/* Applies a pass to the lowest `length` limbs of f and g. If they have more, one limb fewer is right afterwards. */
static NEVER_INLINE void gcd_update_numbers(gcd_run *run, const gcd_matrix *t, size_t length) {
  gcd_apply(run->f, run->g, *t, length, 1);
}

/* Applies a pass to d and e, which gain a limb. Their first values, 0 and 1, count as no limbs. */
static NEVER_INLINE void gcd_update_cofactors(gcd_run *run, const gcd_matrix *t, size_t length) {
  if (length == 0) run->d[0] = t->v, run->e[0] = t->r;
  else gcd_apply(run->d, run->e, *t, length, 0);
}

/*
 * Applies the last pass to d and e, of `length` limbs, and gives f d / 2^(passes GCD_RADIX) mod m. `f` is the low bits
 * of the final f, which is 1 or -1 unless x and d are zero. Montgomery's reduction adds less than 2^(passes GCD_RADIX)
 * m, so its quotient is from -1 to m, and m is no inverse.
 */
static NEVER_INLINE void gcd_finish(number *out, const gcd_run *run, const gcd_matrix *last, int64_t f, size_t length,
                                    size_t passes, const number *modulus) {
  const gcd_limb sign = (gcd_limb)mask_from_bit((uint64_t)f >> 1 & 1);
  const gcd_limb u = (last->u ^ sign) - sign, v = (last->v ^ sign) - sign;
  const uint64_t inverse = 0 - word_inverse(modulus->word[0]);
  gcd_limb m[GCD_LIMBS], quotient[GCD_LIMBS], multiples[GCD_PASSES(NUMBER_BITS) + 2 * GCD_LIMBS];
  gcd_split(m, modulus);
  UNROLLED_NATIVELY for (unsigned j = 0; j < GCD_LIMBS; j++) multiples[j] = 0;
  gcd_sum sum = 0;
  NOT_UNROLLED for (size_t i = 0; i < passes + GCD_LIMBS; i++) {
    gcd_limb *multiple = &multiples[GCD_LIMBS + i];
    gcd_sum column = 0, spilled = 0;
    if (i < length || i == 0) column = (gcd_sum)u * run->d[i] + (gcd_sum)v * run->e[i];
    UNROLLED for (int j = GCD_LIMBS - 1; j > 0; j--) {
      column += (gcd_sum)multiple[-j] * m[j];
      /* A sum of 64 bits holds only seven products. */
      if (GCD_RADIX == 30 && j % 6 == 0) spilled += column >> GCD_RADIX, column &= (gcd_sum)GCD_MASK;
    }
    sum += column;
    if (i < passes) {
      *multiple = (gcd_limb)((uint64_t)sum * inverse & GCD_MASK);
      sum += (gcd_sum)*multiple * m[0];
    } else {
      *multiple = 0;
      quotient[i - passes] = (gcd_limb)((uint64_t)sum & GCD_MASK);
    }
    sum = (sum >> GCD_RADIX) + spilled;
  }
  number value = NUMBER_ZERO, minus_one = *modulus;
  minus_one.word[0]--;
  UNROLLED_NATIVELY for (unsigned i = 0; i < GCD_LIMBS; i++)
      number_put_bits(&value, i * GCD_RADIX, (uint64_t)quotient[i]);
  number_select(out, mask_from_bit((uint64_t)sum & 1), &minus_one, &value);
}
