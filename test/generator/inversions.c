/* Serves the three inversions at one width of number. The test defines NUMBER_WORDS, and SERVE as this function's name.
 */
#include "field/inverse_pair.h"

/* The variable-time inversion must do its own work, so the test counts when it hands that over. */
static uint64_t handed_over;
#define number_invert(...) (handed_over++, number_invert(__VA_ARGS__))
#include "field/inverse_vartime.h"
#undef number_invert

/* Each number has 128 bytes. The block holds x, m, another x and its m, and gains four inverses and two flags. */
void SERVE(uint8_t *block) {
  number *n[10];
  for (unsigned i = 0; i < 10; i++) n[i] = (number *)(block + 128 * (i + 1));
  const unsigned bits = number_length_vartime(n[1]);
  *n[4] = *n[5] = *n[0];
  number_invert(n[4], n[4], n[1], bits);
  handed_over = 0;
  number_invert_vartime(n[5], n[5], n[1], bits);
  n[8]->word[0] = handed_over;
#if INVERTS_PAIRS
  if (!__builtin_cpu_supports("avx")) return;
  const unsigned other_bits = number_length_vartime(n[3]);
  number pair[2] = {*n[0], *n[2]};
  number_invert_pair(pair, (const number *[]){n[1], n[3]}, bits > other_bits ? bits : other_bits);
  *n[6] = pair[0], *n[7] = pair[1], n[9]->word[0] = 1;
#endif
}
