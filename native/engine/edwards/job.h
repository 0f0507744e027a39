/* What the Edwards and Montgomery engines add to engine/job.h. */
#pragma once

#include "engine/job.h"
#include "field/constants.h"

/* An Edwards point (X : Y : Z : T) with T = XY/Z. Inputs to buckets have Z = 1. Results are below p. */
typedef union {
  struct {
    number x, y, z, t;
  };
  number at[4];
} extended, group_point;

struct job {
  extended *out;
  const extended *points;
  const number *scalars;
  size_t count, stride;
  unsigned bits, doublings;
  unsigned base; /* which of the family's base points */
  const extended *base_table;
  const number *base_parts;
  unsigned base_signs; /* bit i is set if part i is negative */
  key_table *table;
  const number *base_comb;
  const number *curve;
  scratch *memory;
};

/* With one base point, this lets the compiler drop the argument. */
static ALWAYS_INLINE unsigned base_index(unsigned base) { return BASE_COUNT > 1 ? base : 0; }

/*
 *   ladder            (out.x : out.y) <- the u of [2^doublings scalar]P, in constant time, where P has u = points.x and
 *                     the scalar is below 2^bits. Its out.y is zero for the identity.
 *   multiply          With endomorphisms, an item is a point's images and its scalar's signed parts, `stride` apart.
 *   fixed_base        `base_table` has the comb's layout, below. window_base.h reads only its first point.
 *   root              Takes y, below 2^FIELD_BITS, on the curve whose d and -a are in `curve`. out.z is 0 if no x fits.
 *   wnaf_vartime      Adds any base_parts times the points of `base_table`.
 *   key_comb_vartime  Takes the key's scalar and then the base point's, both below r, and `base_comb`. The key's is
 *                     negative if base_signs is 1. The sum is exact. key_windows_vartime is the same, but takes the
 *                     base point itself as `base_table`.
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
#if defined(__wasm__) || HAS_ENDOMORPHISMS || NUMBER_WORDS > 4
#define WNAF_BASE_WIDTH 8
#else
#define WNAF_BASE_WIDTH 10
#endif
#define WNAF_BASE_ENTRIES (1 << (WNAF_BASE_WIDTH - 2))
#define WNAF_SPLIT ((ORDER_BITS + 1) / 2)

#define BUCKET_WINDOWS(bits) (ORDER_BITS / (bits) + 1)
