/* The operations of generated code where `word` is a vector of `lane_word`, BLOCK_BYTES long. */
#pragma once

typedef lane_word word __attribute__((vector_size(BLOCK_BYTES)));

#define TABLE_ALIGNED
#define LANE(value, lane) ((value)[lane])
#define SPLAT(value) ((word){0} + (lane_word)(value))
#define QUAD(...) ((word){__VA_ARGS__})
#define SELECT(mask, if_set, if_clear) ((if_clear) ^ (((if_set) ^ (if_clear)) & (mask)))
#define SHIFT_LEFT(value, bits) ((value) << (bits))

/* Each lane is 0 or 1. The barrier is through memory: inline assembly on a vector crashes Clang for wasm. */
static ALWAYS_INLINE word lane_masks(word bits) {
  volatile word hidden = -bits;
  return hidden;
}
#define MASK_FROM_BIT lane_masks

#ifdef __clang__
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(first, second, ...) __builtin_shuffle(first, second, QUAD(__VA_ARGS__))
#endif

/* Each machine adds `cell`, a table's limb, and lookup_16: for each lane, the cell of `row` at that lane's index. */
