/*
 * An odd scalar as the columns of a comb whose teeth are all +-1. It has two tables. Entry u of table j is
 * 2^(j rounds) times the sum of +-2^(2 rounds t) over the teeth t, with the top tooth's sign plus, and each other's
 * plus where bit t of u is set.
 */
#pragma once

#include "abi_constants.h"
#include "field/modulus.h"

#define COMB_TABLES 2
#define KEY_COMB_TEETH 8
_Static_assert(KEY_TABLE_POINTS == COMB_TABLES << (KEY_COMB_TEETH - 1), "the ABI's table is the comb's");

typedef struct {
  unsigned teeth, rounds, entries; /* the last is for one table */
} comb_shape;

static inline comb_shape comb_shape_of(unsigned bits, unsigned teeth) {
  return (comb_shape){teeth, (bits + COMB_TABLES * teeth - 1) / (COMB_TABLES * teeth), 1u << (teeth - 1)};
}

/*
 * Twice the place of the entry in its table, plus 1 to negate it. The columns represent k | 1. This takes constant
 * time, and the result is as secret as k.
 */
static inline unsigned comb_column(const number *k, comb_shape shape, unsigned table, unsigned round) {
  const unsigned spacing = COMB_TABLES * shape.rounds, column = table * shape.rounds + round;
  unsigned bits = column + 1 == spacing ? shape.entries : 0;
  for (unsigned t = 0; t < shape.teeth; t++) bits |= (unsigned)number_bits(k, t * spacing + column + 1, 1) << t;
  const unsigned negative = (unsigned)opaque(~bits >> (shape.teeth - 1) & 1);
  return 2 * ((bits ^ -negative) & (shape.entries - 1)) + negative;
}
