/* The contract between the Weierstrass schemes and their engines. A curve is data; only its field is compiled in. */
#pragma once

#include "abi_constants.h"
#include "base/scratch.h"
#include "field/modulus.h"

/* ts/weierstrass/descriptor.ts makes one, for the generator and for custom curves. */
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
} projective, job_point;

typedef struct {
  projective *out;
  const projective *points, *addends;
  const number *scalars, *base_scalar;
  size_t count;
  const curve *curve;
  int named;
  unsigned slot; /* which of the family's named curves it is; each has its own tables */
  unsigned variant, bits, *windows;
  const uint8_t *table;
  uint8_t *table_out;
  scratch *memory;
  void (*invert)(number *out, const number *a, const modulus *m); /* lent, so that it is compiled once */
} job;

/* Returns the engine's bit, so that tests can tell which one ran. */
typedef uint32_t method(const job *work);

/*
 * Item by item, and constant time. Scalars are below r. But for `add`, points have Z = 1 and order r.
 *   multiply    out <- [scalar]points.
 *   fixed_base  out <- [scalar]G, on a named curve.
 *   add         out <- [2^bits]points + addends, by complete formulas.
 *   root        With v = x^3 + ax + b for x = points.x: out <- (x, v^((q + 1)/2), v^q), so that y^2 = v z.
 *   compared    `multiply` or `fixed_base`, by the method that `variant` names.
 * Over all items, for public values, and points of any order:
 *   wnaf_vartime  out[0] <- the sum of 1 to WNAF_TERMS terms, plus [base_scalar]G if that is given on a named curve.
 *                 Z = 0 means only that it does not know: the sum is the identity, or an addition met an exception.
 * For public values, and points of order r:
 *   key_table         table_out <- the table of points[0].
 *   key_comb_vartime  out[0] <- [scalars[0]] the table's point + [base_scalar]G, or Z = 0 as above.
 *   buckets_vartime   out[w], for each w below *windows: the sum is that of the [2^(bits w)]out[w]. (0 : 0 : 0) in any
 *                     of them means that it does not know.
 */
#define WNAF_TERMS 8
