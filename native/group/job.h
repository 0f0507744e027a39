/*
 * The contract between schemes and engines.
 *
 * An engine is the group code in engine.c compiled over one generated field. It works on one point at a time, on the
 * four coordinates of one point in four lanes ("quad"), or on one point in each lane. It takes and gives numbers, so
 * any engine can follow any other.
 */
#pragma once

#include "base/scratch.h"
#include "field/constants.h"

/* An Edwards point (X : Y : Z : T) with T = XY/Z. Inputs to buckets have Z = 1. Results are below p. */
typedef union {
  struct {
    number x, y, z, t;
  };
  number at[4];
} extended, job_point;

typedef struct {
  extended *out;
  const extended *points;
  const number *scalars;
  size_t count, stride;
  unsigned bits, doublings;
  unsigned base; /* which of the family's base points */
  const extended *base_table;
  const number *base_parts;
  unsigned base_signs; /* bit i is set if part i is negative */
  const uint8_t *key_tables[2];
  const number *curve;
  scratch *memory;
} job;

/* With one base point, this lets the compiler drop the argument. */
static ALWAYS_INLINE unsigned base_index(unsigned base) { return BASE_COUNT > 1 ? base : 0; }

/* Returns the engine's bit, so that tests can tell which one ran. */
typedef uint32_t method(const job *work);

/*
 * Item by item, and constant time.
 *   ladder      (out.x : out.y) <- the u of [2^doublings scalar]P, where P has u = points.x and the scalar is below
 *               2^bits. Its out.y is zero for the identity.
 *   comb        out <- [scalar]B, for a scalar below r. `base_table` has the comb's layout, below.
 *   window      out <- [scalar]points, for a scalar below r. With endomorphisms, an item is a point's images and its
 *               scalar's signed parts, each `stride` after the last.
 *   decompress  out <- a point with y = points.y, for y below 2^FIELD_BITS, on the curve whose d and -a are in
 *               `curve`; out.z is zero if there is none.
 * Over all items, for public values:
 *   wnaf_vartime      out[0] <- the sum of at most WNAF_TERMS terms, and of any base_parts times their tables' points.
 *   buckets_vartime   out[w] <- the sum of each point times digit w of its scalar, in signed digits of `bits` bits.
 *   key_comb_vartime  out[0] <- the sum of two scalars below r, with base_signs, times the points of key_tables.
 */

/* Entry COMB_ENTRIES * j + u is 2^(e j) (1 + u_0 2^d + ... + u_(w-2) 2^((w-1) d)) B. */
#define COMB_W 5
#define COMB_E 4
#define COMB_V (ORDER_BITS / (COMB_W * COMB_E) + 1) /* so that w d exceeds the bits of r, and no carry is left */
#define COMB_D (COMB_E * COMB_V)
#define COMB_ENTRIES (1 << (COMB_W - 1))

/* The odd multiples of B, then those of 2^WNAF_SPLIT B or of B's images, so that a base scalar needs fewer doublings.
 */
#define WNAF_PARTS (HAS_ENDOMORPHISMS ? 4 : 2)
#define WNAF_BASE_WIDTH 8
#define WNAF_BASE_ENTRIES (1 << (WNAF_BASE_WIDTH - 2))
#define WNAF_SPLIT ((ORDER_BITS + 1) / 2)
#define WNAF_TERMS 8

#define BUCKET_WINDOWS(bits) (ORDER_BITS / (bits) + 1)
