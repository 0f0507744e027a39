/* Nath and Sarkar's key generation, for a scalar below r: the base point's u is small, which saves a product a step. */
#include "engine/edwards/lanes.h"

uint32_t JOIN(ENGINE, base_ladder)(const job *work) {
  static const extended start = {.at = {{{1}}, {{0}}, {{MONTGOMERY_BASE_U}}, {{1}}}};
  for (size_t i = 0; i < work->count; i++) {
    point p;
    ladder_state state;
    point_load(&p, &start, 1);
    ladder_enter(&state, &p);
    digit exchanged = 0;
    NOT_UNROLLED for (unsigned position = ORDER_BITS; position-- > 0;) {
      const digit bit = number_bits(&work->scalars[i], position, 1);
      base_ladder_step(&state, digit_mask(bit ^ exchanged));
      exchanged = bit;
    }
    ladder_leave(&p, &state, digit_mask(exchanged));
    point_store(work->out + i, 1, &p, 2);
  }
  return ENGINE_BIT;
}
