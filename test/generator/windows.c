/*
 * Serves multiples of a toy curve's points, by the loops that ship. `block` starts with a width, a first scalar, and 1
 * if a key follows at KEY_OFFSET. With no key, the point is the generator. One run has one point and one width.
 */
#include "field/inverse.h"

#if FORM_IS_EDWARDS
#include "engine/edwards/key_windows.h"
#elif ENGINE_LANES <= 4
#include "engine/weierstrass/key_windows.h"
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

#if FORM_IS_EDWARDS || ENGINE_LANES <= 4
#define KEY_OFFSET 64

/* The key's table gets exactly the memory that the width takes, and goes through the methods that ECDH calls. */
static void serve_key(uint8_t *block, job work, unsigned w, uint32_t first, unsigned order_bits) {
  work.table = (key_table *)table;
  work.points = (const group_point *)(block + KEY_OFFSET);
  work.table->bytes = WINDOW_POINTS(order_bits, w) * sizeof(window_entry);
  if (work.table->width == 0) JOIN(ENGINE, key_windows_table)(&work);
  if (work.table->width != smaller(w, SCAN_WIDTH) || work.table->entries[work.table->bytes]) __builtin_trap();
  for (unsigned i = 0; i < 8192 / sizeof *work.out; i++) {
    const number k = {{(first + i) % TOY_ORDER}};
    work.out = (group_point *)block + i, work.scalars = &k;
    JOIN(ENGINE, key_windows)(&work);
  }
}
#endif

void serve(uint8_t *block) {
  static MAYBE_UNUSED unsigned built;
  uint32_t header[3];
  copy_bytes(header, block, sizeof header);
  const unsigned w = header[0];
  scratch memory = {.bytes = scratch_bytes};
#if BATCH == 4 && FORM_IS_EDWARDS /* Only keys have their tables in four lanes. */
  serve_key(block, (job){.memory = &memory}, w, header[1], ORDER_BITS);
#elif FORM_IS_EDWARDS
  if (header[2]) return serve_key(block, (job){.memory = &memory}, w, header[1], ORDER_BITS);
  if (built != w) windows_build((window_entry *)table, &(extended)TOY_BASE, w, &(job){.memory = &memory});
#define MULTIPLY(out, k) windows_multiply(out, (window_entry *)table, w, k, NULL)
#else
  static const union {
    uint64_t words[sizeof(curve) / 8];
    curve curve;
  } toy = {TOY_CURVE};
  const job work = {.curve = &toy.curve, .memory = &memory, .invert = invert, .invert_vartime = invert};
#if BATCH == 4
  serve_key(block, work, w, header[1], (unsigned)toy.curve.r.bits);
#elif ENGINE_LANES == 1
  if (header[2]) return serve_key(block, work, w, header[1], (unsigned)toy.curve.r.bits);
  if (built != w) windows_build((window_entry *)table, base_point_of(&work), w, &work);
#define MULTIPLY(out, k) windows_multiply(out, (window_entry *)table, w, k, &work)
#else
  group g;
  group_init(&g, work.curve);
  if (built != w) fixed_base_build((packed_row *)table, &work, &g);
#define MULTIPLY(out, k) multiply_alone(out, (packed_row *)table, k, &g)
#endif
#endif
#ifdef MULTIPLY
  group_point *out = (group_point *)block;
  built = w;
  for (unsigned i = 0; i < 8192 / sizeof *out; i++) MULTIPLY(&out[i], &(number){{(header[1] + i) % TOY_ORDER}});
#endif
}
