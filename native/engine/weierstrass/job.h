/* What the Weierstrass engines add to engine/job.h. A curve is data; only its field is compiled in. */
#pragma once

#include "abi_constants.h"
#include "engine/job.h"
#include "field/modulus.h"

/* native/abi/descriptor.ts makes one, for the generator and for custom curves. */
typedef struct {
  modulus p, r;
  number a, b, x, y; /* the last two are the generator */
  /* With p - 1 = 2^two_adicity q: (q - 1)/2, and an element of order 2^two_adicity. */
  number root_exponent, root_of_unity;
  uint64_t two_adicity, cofactor;
  uint64_t nonce_candidates; /* how many RFC 6979 draws in one call */
} curve;

/* (X : Y : Z) is (X/Z, Y/Z), and Z = 0 is the identity. Results are below p. */
typedef union {
  struct {
    number x, y, z;
  };
  number at[3];
} projective, group_point;

typedef void modular_inversion(number *out, const number *a, const modulus *m);

struct job {
  projective *out;
  const projective *points, *addends;
  const number *scalars, *base_scalar;
  size_t count;
  const curve *curve;
  int named;
  unsigned slot; /* which of the family's named curves it is; each has its own tables */
  unsigned bits, *windows;
  key_table *table;
  scratch *memory;
  modular_inversion *invert, *invert_vartime; /* lent, so that they are compiled once */
};

/*
 * Points have Z = 1 and order r, but for `add`, and for wnaf_vartime, which takes any order.
 *   add               out <- [2^bits]points + addends, by complete formulas, in constant time.
 *   fixed_base        Needs a named curve, and so does a `base_scalar`.
 *   root              With v = x^3 + ax + b for x = points.x: out <- (x, v^((q + 1)/2), v^q), so that y^2 = v z.
 *   wnaf_vartime      Z = 0 means that it does not know: the sum is the identity, or an addition met an exception.
 *   key_table         Fills `table` with the comb of points[0], which is public.
 *   key_comb_vartime  Takes scalars[0] for the point of `table`. Z = 0 is as above, here and in key_windows_vartime.
 *   buckets_vartime   Sets *windows. (0 : 0 : 0) in any of them means that it does not know.
 */
