/* Unsigned integers as wide as the field, in which values pass between layers and between engines. */
#pragma once

#include "base/secret.h"

typedef struct {
  uint64_t word[NUMBER_WORDS];
} number;

#define NUMBER_BITS (64 * NUMBER_WORDS)
#define EACH_WORD(i) UNROLLED for (unsigned i = 0; i < NUMBER_WORDS; i++)

static const number NUMBER_ZERO = {{0}};
static const number NUMBER_ONE = {{1}};

/* Little-endian; `length` is at most the size of a number. */
static inline number number_from_bytes(const uint8_t *bytes, size_t length) {
  number result = {{0}};
  copy_bytes(&result, bytes, length);
  return result;
}

static inline void number_to_bytes(uint8_t *bytes, size_t length, const number *a) { copy_bytes(bytes, a, length); }

/* 1 if a < b. On ARMv7 a comparison of words becomes conditional instructions. */
static ALWAYS_INLINE uint64_t word_below(uint64_t a, uint64_t b) {
#ifdef __arm__
  return ((~a & b) | (~(a ^ b) & opaque(a - b))) >> 63;
#else
  return a < b;
#endif
}

/* Returns the carry. Without the barrier, Clang turns a constant plus a carry into a select of two constants. */
static inline uint64_t number_add(number *out, const number *a, const number *b) {
  uint64_t carry = 0;
  EACH_WORD (i) {
    const uint64_t partial = a->word[i] + carry, sum = partial + b->word[i];
    carry = opaque(word_below(partial, carry) + word_below(sum, partial));
    out->word[i] = sum;
  }
  return carry;
}

/* Returns the borrow. */
static inline uint64_t number_subtract(number *out, const number *a, const number *b) {
  uint64_t borrow = 0;
  EACH_WORD (i) {
    const uint64_t left = a->word[i], right = b->word[i], partial = left - right;
    out->word[i] = partial - borrow;
    borrow = opaque(word_below(left, right) + word_below(partial, borrow));
  }
  return borrow;
}

static inline void number_select(number *out, uint64_t mask, const number *if_set, const number *if_clear) {
  EACH_WORD (i) out->word[i] = if_clear->word[i] ^ ((if_set->word[i] ^ if_clear->word[i]) & mask);
}

static inline uint64_t number_equal_mask(const number *a, const number *b) {
  uint64_t difference = 0;
  EACH_WORD (i) difference |= a->word[i] ^ b->word[i];
  return mask_if_zero(difference);
}

static inline uint64_t number_zero_mask(const number *a) { return number_equal_mask(a, &NUMBER_ZERO); }

static inline uint64_t number_less_mask(const number *a, const number *b) {
  number difference;
  return mask_from_bit(number_subtract(&difference, a, b));
}

/* Zeroes a unless it is below the bound. Returns a mask, set if it was not. */
static inline uint64_t number_zero_unless_below(number *a, const number *bound) {
  const uint64_t below = number_less_mask(a, bound);
  number_select(a, below, a, &NUMBER_ZERO);
  return ~below;
}

/* From below 2m to below m. `carry` is the bit above a's words. */
static inline void number_reduce_with_carry(number *a, uint64_t carry, const number *modulus) {
  number difference;
  const uint64_t borrow = number_subtract(&difference, a, modulus);
  number_select(a, mask_from_bit(borrow & ~carry), a, &difference);
}

static inline void number_reduce_once(number *a, const number *modulus) { number_reduce_with_carry(a, 0, modulus); }

/* a <- -a mod m where the mask is set, for a below m. */
static inline void number_negate_if(number *a, uint64_t mask, const number *modulus) {
  number negative;
  number_subtract(&negative, modulus, a);
  number_select(a, mask & ~number_zero_mask(a), &negative, a);
}

/* Up to 64 bits from a public position; zero past the end. */
static ALWAYS_INLINE uint64_t number_bits(const number *a, unsigned position, unsigned width) {
  const unsigned index = position / 64, shift = position % 64;
  uint64_t bits = index < NUMBER_WORDS ? a->word[index] >> shift : 0;
  if (shift + width > 64 && index + 1 < NUMBER_WORDS) bits |= a->word[index + 1] << (64 - shift);
  return width < 64 ? bits & (((uint64_t)1 << width) - 1) : bits;
}

/* Sets bits, at a public position, that were clear. */
static ALWAYS_INLINE void number_put_bits(number *a, unsigned position, uint64_t bits) {
  const unsigned index = position / 64, shift = position % 64;
  if (index < NUMBER_WORDS) a->word[index] |= bits << shift;
  if (shift > 0 && index + 1 < NUMBER_WORDS) a->word[index + 1] |= bits >> (64 - shift);
}

/* Clears the bits from a public position up. */
static ALWAYS_INLINE void number_truncate(number *a, unsigned bits) {
  EACH_WORD (i) a->word[i] = bits > 64 * i ? number_bits(a, 64 * i, (unsigned)smaller(64, bits - 64 * i)) : 0;
}

/* Rounds down; the shift is public. */
static ALWAYS_INLINE number number_shifted_right(const number *a, unsigned bits) {
  number result;
  EACH_WORD (i) result.word[i] = number_bits(a, 64 * i + bits, 64);
  return result;
}

/* a/2 mod an odd m, for a below 2m. */
static inline void number_halve(number *a, const number *modulus) {
  number addend;
  number_select(&addend, mask_from_bit(a->word[0] & 1), modulus, &NUMBER_ZERO);
  const uint64_t carry = number_add(a, a, &addend);
  EACH_WORD (i) a->word[i] = number_bits(a, 64 * i + 1, 64);
  a->word[NUMBER_WORDS - 1] |= carry << 63;
}

static inline unsigned number_length_vartime(const number *a) {
  for (unsigned i = NUMBER_WORDS; i-- > 0;) {
    if (a->word[i] != 0) return 64 * i + 64 - (unsigned)__builtin_clzll(a->word[i]);
  }
  return 0;
}

/* By a public number of bits. */
static inline number number_shifted_left(const number *a, unsigned bits) {
  number result = {{0}};
  for (unsigned i = 0; i < NUMBER_WORDS; i++) number_put_bits(&result, 64 * i + bits, a->word[i]);
  return result;
}

/* 1/m mod 2^64 by Newton's method; an odd m is its own inverse mod 8. */
static inline uint64_t word_inverse(uint64_t m) {
  uint64_t inverse = m;
  for (unsigned correct = 3; correct < 64; correct *= 2) inverse *= 2 - m * inverse;
  return inverse;
}
