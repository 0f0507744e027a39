/*
 * The ladder on 2^FIELD_BITS - c in four full words, with mul, add and adc alone: Nath and Sarkar's maa. This unit is
 * compiled without BMI2. A product is below 2p, and with three spare bits, its sums need no reduction.
 */
#include "engine/edwards/job.h"

__extension__ typedef unsigned __int128 double_word;

#define SPARE_BITS (256 - FIELD_BITS)
#define C (0 - FIELD_MODULUS.word[0])

/* Replaces the bits from 2^FIELD_BITS up, which reach into `top`, by c times their value. */
static ALWAYS_INLINE number folded(number a, uint64_t top) {
  double_word sum = C * (top << SPARE_BITS | a.word[3] >> (64 - SPARE_BITS));
  a.word[3] &= UINT64_MAX >> SPARE_BITS;
  UNROLLED for (unsigned i = 0; i < 4; i++, sum >>= 64) a.word[i] = (uint64_t)(sum += a.word[i]);
  return a;
}

/* small a + b. */
static ALWAYS_INLINE number scaled(uint64_t small, number a, number b) {
  double_word sum = 0;
  UNROLLED for (unsigned i = 0; i < 4; i++, sum >>= 64) a.word[i] =
      (uint64_t)(sum += (double_word)small * a.word[i] + b.word[i]);
  return folded(a, (uint64_t)sum);
}

/* Column by column, in three words. A square takes each mixed product once, and adds it twice. */
static ALWAYS_INLINE number product(number a, number b, int is_square) {
  number halves[2];
  double_word column = 0;
  UNROLLED for (unsigned k = 0; k < 8; k++) {
    uint64_t above = 0;
    UNROLLED for (unsigned i = 0; i < 4; i++) {
      if (k - i > 3 || (is_square && i > k - i)) continue;
      const double_word term = (double_word)a.word[i] * b.word[k - i];
      above += __builtin_add_overflow(column, term, &column);
      if (is_square && i < k - i) above += __builtin_add_overflow(column, term, &column);
    }
    halves[k / 4].word[k % 4] = (uint64_t)column;
    column = column >> 64 | (double_word)above << 64;
  }
  return scaled(C << SPARE_BITS, halves[1], halves[0]);
}

static ALWAYS_INLINE number sum_of(number a, number b) {
  const uint64_t carry = number_add(&a, &a, &b);
  return SPARE_BITS < 3 ? folded(a, carry) : a;
}

/* a - b + 4p. */
static ALWAYS_INLINE number difference_of(number a, number b) {
  const number four_p = number_shifted_left(&FIELD_MODULUS, 2);
  uint64_t top = (FIELD_MODULUS.word[3] >> 62) + number_add(&a, &a, &four_p);
  top -= number_subtract(&a, &a, &b);
  return SPARE_BITS < 3 ? folded(a, top) : a;
}

static ALWAYS_INLINE number chosen(uint64_t mask, number if_set, number if_clear) {
  number_select(&if_set, mask, &if_set, &if_clear);
  return if_set;
}

static ALWAYS_INLINE void word_ladder(extended *out, number x1, int is_base, const number *k, unsigned bits,
                                      unsigned doublings) {
  number x2 = NUMBER_ONE, z2 = NUMBER_ZERO, x3 = x1, z3 = NUMBER_ONE;
  uint64_t exchanged = 0;
  NOT_UNROLLED for (unsigned position = bits + doublings; position-- > 0;) {
    const uint64_t bit = mask_from_bit(position < doublings ? 0 : number_bits(k, position - doublings, 1));
    const number sum2 = sum_of(x2, z2), gap2 = difference_of(x2, z2);
    const number sum3 = sum_of(x3, z3), gap3 = difference_of(x3, z3);
    const number DA = product(gap3, sum2, 0), CB = product(sum3, gap2, 0);
    const number A = chosen(bit ^ exchanged, sum3, sum2), B = chosen(bit ^ exchanged, gap3, gap2);
    const number AA = product(A, A, 1), BB = product(B, B, 1), E = difference_of(AA, BB);
    x2 = product(AA, BB, 0);
    z2 = product(E, scaled(LADDER_A24, E, AA), 0);
    x3 = sum_of(DA, CB);
    x3 = product(x3, x3, 1);
    z3 = difference_of(DA, CB);
    z3 = product(z3, z3, 1);
    z3 = is_base ? scaled(MONTGOMERY_BASE_U, z3, NUMBER_ZERO) : product(z3, x1, 0);
    exchanged = bit;
  }
  out->x = chosen(exchanged, x3, x2);
  out->y = chosen(exchanged, z3, z2);
  for (unsigned i = 0; i < 2; i++) number_reduce_once(&out->at[i], &FIELD_MODULUS);
}

uint32_t JOIN(ENGINE, word_ladder)(const job *work) {
  for (size_t i = 0; i < work->count; i++)
    word_ladder(&work->out[i], work->points[i].x, 0, &work->scalars[i], work->bits, work->doublings);
  return ENGINE_BIT;
}

uint32_t JOIN(ENGINE, word_base_ladder)(const job *work) {
  for (size_t i = 0; i < work->count; i++)
    word_ladder(&work->out[i], (number){{MONTGOMERY_BASE_U}}, 1, &work->scalars[i], ORDER_BITS, 0);
  return ENGINE_BIT;
}
