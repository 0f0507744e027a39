/* The operations of generated code where `word` is a plain integer. */
#pragma once

#include "base/secret.h"

#define WORD_LANES 1
#define MASK_FROM_BIT(bit) ((word)mask_from_bit((uint64_t)(bit)))
#define LANE(value, lane) (*((void)(lane), &(value)))
#define SPLAT(value) ((word)(value))
#define SELECT(mask, if_set, if_clear) ((if_clear) ^ (((if_set) ^ (if_clear)) & (mask)))
#define SHIFT_LEFT(value, bits) ((word)((uint64_t)(value) << (bits)))

/* Tables are scanned in blocks as wide as the target has. */
#ifdef __AVX2__
#define BLOCK_BYTES 32
#else
#define BLOCK_BYTES 16
#endif
#define TABLE_ALIGNED ALIGNED(BLOCK_BYTES)
