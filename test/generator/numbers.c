/* Serves the hand-written arithmetic on numbers, whose rare paths a signature's hash cannot be steered into. */
#include "field/half_size.h"
#include "field/inverse.h"
#include "group/scalar.h"

void serve(uint8_t *block) {
  number *n = (number *)(block + 64);
  if (block[0] == 0) number_invert(&n[0], &n[0], &FIELD_MODULUS, FIELD_BITS);
  if (block[0] == 1) number_invert(&n[0], &n[0], &GROUP_ORDER, ORDER_BITS);
  if (block[0] == 2) scalar_reduce(NULL, &n[2], block + 64, 2 * sizeof(number)), n[0] = n[2];
  if (block[0] == 3) scalar_multiply(NULL, n, &n[0], &n[1]), scalar_add(NULL, n, &n[0], &n[2]);
  if (block[0] >= 4)
    n[2] = (number){{(uint64_t)scalar_to_fraction_vartime(&n[0], &n[1], &n[0], block[0] == 4 ? 1 : 8)}};
}
