/*
 * F_p[i] for p = 2^127 - c on ARMv7, with the integer unit and NEON multiplying at the same time: Faz-Hernandez, Longa
 * and Sanchez, section 5.4. Each step of a product is a volatile statement, so the compiler keeps their order.
 * Both parts of an element are below p. A result may be one of the operands.
 */
#pragma once

#include <arm_neon.h>

#include "base/secret.h"

_Static_assert(INTERLEAVED_C < 1 << 14, "4c^2 fits a word");

typedef uint32_t __attribute__((may_alias)) piece;

#define RE(a) ((piece *)(a))
#define IM(a) ((piece *)(a) + 4)
#define TOP_BIT 0x80000000u

/* (carry, sum) <- sum + a b + carry, by ARM. */
static ALWAYS_INLINE void arm_step(piece *sum, uint32_t *carry, uint32_t a, uint32_t b) {
  __asm__ volatile("umaal %0, %1, %2, %3" : "+r"(*sum), "+r"(*carry) : "r"(a), "r"(b));
}

/* The same twice, by NEON. A carry waits in the upper half of its lane. */
static ALWAYS_INLINE uint32x2_t neon_step(uint32x2_t sum, uint64x2_t *carry, uint32x2_t a, uint32x2_t b) {
  uint64x2_t total = vsraq_n_u64(vmovl_u32(sum), *carry, 32);
  __asm__ volatile("vmlal.u32 %q0, %P1, %P2" : "+w"(total) : "w"(a), "w"(b));
  *carry = total;
  return vmovn_u64(total);
}

static ALWAYS_INLINE uint32x2_t lanes_of(uint32_t first, uint32_t second) { return (uint32x2_t){first, second}; }

/* Each adds the four words of a, times b, to four words, and writes the one above them. */
static ALWAYS_INLINE void arm_row(piece *sum, const piece *a, uint32_t b) {
  uint32_t carry = 0;
  UNROLLED for (unsigned j = 0; j < 4; j++) arm_step(&sum[j], &carry, a[j], b);
  sum[4] = carry;
}

static ALWAYS_INLINE void neon_row(uint32x2_t *sum, const uint32x2_t *a, uint32x2_t b) {
  uint64x2_t carry = {0};
  UNROLLED for (unsigned j = 0; j < 4; j++) sum[j] = neon_step(sum[j], &carry, a[j], b);
  sum[4] = vshrn_n_u64(carry, 32);
}

/* a + sign b, in `count` words. Returns what is above them. */
static ALWAYS_INLINE uint32_t pieces_sum(piece *out, const piece *a, int sign, const piece *b, unsigned count) {
  int64_t total = 0;
  UNROLLED for (unsigned i = 0; i < count; i++) {
    total += (int64_t)a[i] + sign * (int64_t)b[i];
    out[i] = (uint32_t)total;
    total >>= 32;
  }
  return (uint32_t)total;
}

/* Adds p, mod 2^128, where the mask is set. */
static ALWAYS_INLINE void add_p_if(piece a[4], uint32_t mask) {
  mask = (uint32_t)opaque(mask);
  pieces_sum(a, a, 1, (const piece[4]){mask & (0u - INTERLEAVED_C), mask, mask, mask >> 1}, 4);
}

/* a + excess, from below 2p to below p. */
static ALWAYS_INLINE void part_complete(piece a[4], uint32_t excess) {
  pieces_sum(a, a, 1, (const piece[4]){excess + INTERLEAVED_C}, 4);
  a[3] ^= TOP_BIT;
  add_p_if(a, 0u - (a[3] >> 31));
}

/* Algorithm 8. NEON's lanes take the low and the high half of a, and their sums are joined at the end. */
static ALWAYS_INLINE void double_mul(piece F[8], piece G[8], const piece *a, const piece *b, const piece *c,
                                     const piece *d) {
  uint32x2_t halves[6] = {{0}}, both[4];
  UNROLLED for (unsigned j = 0; j < 4; j++) both[j] = vdup_n_u32(b[j]), G[j] = 0;
  UNROLLED for (unsigned i = 0; i < 4; i++) {
    if (i < 2) neon_row(halves + i, both, lanes_of(a[i], a[i + 2]));
    arm_row(G + i, c, d[i]);
  }
  piece high[6];
  UNROLLED for (unsigned j = 0; j < 6; j++) F[j] = halves[j][0], high[j] = halves[j][1];
  F[6] = F[7] = 0;
  pieces_sum(F + 2, F + 2, 1, high, 6);
}

/* Algorithm 9. */
static ALWAYS_INLINE void triple_mul(piece F[8], piece G[8], piece H[8], const piece *a, const piece *b, const piece *c,
                                     const piece *d, const piece *e, const piece *f) {
  uint32x2_t FG[8] = {{0}}, ac[4];
  UNROLLED for (unsigned j = 0; j < 4; j++) ac[j] = lanes_of(a[j], c[j]), H[j] = 0;
  UNROLLED for (unsigned i = 0; i < 4; i++) {
    neon_row(FG + i, ac, lanes_of(b[i], d[i]));
    arm_row(H + i, e, f[i]);
  }
  UNROLLED for (unsigned j = 0; j < 8; j++) F[j] = FG[j][0], G[j] = FG[j][1];
}

/* The end of algorithm 10: what has passed 2^127 is worth c. */
static ALWAYS_INLINE void part_fold(piece out[4], const piece a[5]) {
  UNROLLED for (unsigned j = 0; j < 4; j++) out[j] = j == 3 ? a[j] & ~TOP_BIT : a[j];
  part_complete(out, (2 * a[4] + (a[3] >> 31)) * INTERLEAVED_C);
}

/* Algorithm 10. The high words are worth 2^128 = 2c, where the paper prints c. */
static ALWAYS_INLINE void double_red(fe *out, const piece a[8], const piece b[8]) {
  uint64x2_t carry = {0};
  piece F[5], G[5] = {b[0], b[1], b[2], b[3]};
  UNROLLED for (unsigned j = 0; j < 2; j++) {
    const uint32x2_t sum =
        neon_step(lanes_of(a[j], a[j + 2]), &carry, lanes_of(a[j + 4], a[j + 6]), vdup_n_u32(2 * INTERLEAVED_C));
    F[j] = sum[0], F[j + 2] = sum[1];
  }
  arm_row(G, b + 4, 2 * INTERLEAVED_C);
  F[4] = (uint32_t)(carry[1] >> 32);
  pieces_sum(F + 2, F + 2, 1, (const piece[3]){(uint32_t)(carry[0] >> 32)}, 3);
  part_fold(RE(out), F);
  part_fold(IM(out), G);
}

/* Algorithm 13. */
static NEVER_INLINE void interleaved_multiply(fe *out, const fe *a, const fe *b) {
  piece t0[4], t1[4], T0[8], T1[8], T2[8], C0[8], C1[8];
  pieces_sum(t0, RE(a), 1, IM(a), 4);
  pieces_sum(t1, RE(b), 1, IM(b), 4);
  triple_mul(T0, T1, T2, RE(a), RE(b), IM(a), IM(b), t0, t1);
  add_p_if(C0 + 4, pieces_sum(C0, T0, -1, T1, 8));
  pieces_sum(T2, T2, -1, T0, 8);
  pieces_sum(C1, T2, -1, T1, 8);
  double_red(out, C0, C1);
}

/* Algorithm 14. */
static NEVER_INLINE void interleaved_square(fe *out, const fe *a) {
  piece t0[4], t1[4], t2[4], C0[8], C1[8];
  pieces_sum(t0, RE(a), 1, IM(a), 4);
  add_p_if(t1, pieces_sum(t1, RE(a), -1, IM(a), 4));
  pieces_sum(t2, RE(a), 1, RE(a), 4);
  double_mul(C0, C1, t0, t1, t2, IM(a));
  double_red(out, C0, C1);
}

#define EACH_PART(k) UNROLLED for (unsigned k = 0; k < 8; k += 4)

static NEVER_INLINE void interleaved_add(fe *out, const fe *a, const fe *b) {
  pieces_sum(RE(out), RE(a), 1, RE(b), 8); /* No carry crosses the parts. */
  EACH_PART (k) part_complete(RE(out) + k, 0);
}

static NEVER_INLINE void interleaved_subtract(fe *out, const fe *a, const fe *b) {
  EACH_PART (k) add_p_if(RE(out) + k, pieces_sum(RE(out) + k, RE(a) + k, -1, RE(b) + k, 4));
}

static inline void interleaved_negate(fe *out, const fe *a) { interleaved_subtract(out, &(const fe){{0}}, a); }

static NEVER_INLINE void interleaved_half(fe *out, const fe *a) {
  *out = *a;
  EACH_PART (k) {
    piece *part = RE(out) + k;
    add_p_if(part, 0u - (part[0] & 1));
    UNROLLED for (unsigned j = 0; j < 4; j++) part[j] = part[j] >> 1 | (j < 3 ? part[j + 1] << 31 : 0);
  }
}

static inline void interleaved_select(fe *out, const fe *if_set, const fe *if_clear, word mask) {
  UNROLLED for (unsigned i = 0; i < 4; i++) out->limb[i] = SELECT(mask, if_set->limb[i], if_clear->limb[i]);
}
