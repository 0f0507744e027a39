/* Serves multiples of a toy curve's generator, by the loops that ship. `block` starts with a width and a first scalar.
 */
#include "field/inverse.h"

#if FORM_IS_EDWARDS
#include "engine/edwards/windows.h"
#elif ENGINE_LANES == 1
#include "engine/weierstrass/windows.h"
#else
/* With digits of one bit, a toy's scalars are long enough for each kind of addition in a lane. */
#define DIGIT_BITS 1
#define ODD_MULTIPLES 1
#define DIGITS_OF(bits) ((unsigned)(bits))
#define PACKED_ELEMENTS 2
#include "engine/shared/packed_table.h"
#include "engine/weierstrass/multiples.h"
/* This comes after those, as it does in fixed_base.h. */
#include "engine/weierstrass/rows_in_lanes.h"
#endif

static ALIGNED(64) uint8_t scratch_bytes[SCRATCH_BYTES], table[1 << 20];

static MAYBE_UNUSED void invert(number *out, const number *a, const modulus *m) {
  number_invert(out, a, &m->value, (unsigned)m->bits);
}

void serve(uint8_t *block) {
  static unsigned built;
  uint32_t header[2];
  copy_bytes(header, block, sizeof header);
  const unsigned w = header[0];
  scratch memory = {.bytes = scratch_bytes};
  group_point *out = (group_point *)block;
#if FORM_IS_EDWARDS
  if (built != w) windows_build((window_entry *)table, &(extended)TOY_BASE, w, &memory);
#define MULTIPLY(out, k) windows_multiply(out, (window_entry *)table, w, k)
#else
  static const union {
    uint64_t words[sizeof(curve) / 8];
    curve curve;
  } toy = {TOY_CURVE};
  const job work = {.curve = &toy.curve, .memory = &memory, .invert = invert};
  group g;
  group_open(&g, work.curve);
#if ENGINE_LANES == 1
  point p;
  generator_load(&p, &g);
  if (built != w) windows_build((window_entry *)table, &p, w, &work, &g);
#define MULTIPLY(out, k) windows_multiply(out, (window_entry *)table, w, k, &g)
#else
  if (built != w) fixed_base_build((packed_row *)table, &work, &g);
#define MULTIPLY(out, k) multiply_alone(out, (packed_row *)table, k, &g)
#endif
#endif
  built = w;
  for (unsigned i = 0; i < 8192 / sizeof *out; i++) MULTIPLY(&out[i], &(number){{(header[1] + i) % TOY_ORDER}});
}
