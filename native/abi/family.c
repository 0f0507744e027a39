/* A family's entry point: compiled once for each, after its generated header, over its base engine's field. */

#include "abi/guard.h"

#include FAMILY_RECORDS

#include "scheme/eddsa_verify.h"
#include "scheme/edwards_keys.h"
#include "scheme/edwards_points.h"
#if EDWARDS_DERIVES_BY_LADDER
#include "scheme/edwards_as_montgomery.h"
#else
#include "scheme/edwards_derive.h"
#endif
#if HAS_MONTGOMERY
#include "scheme/montgomery.h"
#include "scheme/xeddsa.h"
#endif

#define RUN_OPERATION(name, call, in, out) name(call, in, out)

#include FAMILY_OPERATIONS

uint32_t JOIN(FAMILY, call)(port *port) { return guarded_call(port, operations, COUNT_OF(operations), NULL); }
