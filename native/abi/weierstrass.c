/* The entry of the Weierstrass schemes: compiled once for each size of number, over a generic field. */

#include "abi/guard.h"

#include SCHEME_RECORDS

#include "scheme/weierstrass/derived_keys.h"
#include "scheme/weierstrass/ecdsa.h"
#include "scheme/weierstrass/keys.h"
#include "scheme/weierstrass/points.h"
#if HAS_SCHNORR
#include "scheme/weierstrass/schnorr.h"
#endif

#define RUN_OPERATION(name, call, in, out) \
  session s;                               \
  if (session_open(&s, call)) name(&s, in, out)

#include SCHEME_OPERATIONS

uint32_t JOIN(SCHEMES, call)(port *port, const family *curves) {
  return guarded_call(port, operations, COUNT_OF(operations), curves);
}
