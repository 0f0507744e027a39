/*
 * scheme/montgomery_key.h, with public keys from a ladder on the base point if the request names one. A ladder gives no
 * Edwards point, so it cannot stand in for `fixed_base` itself.
 */
#pragma once

#include "group/edwards/key_table.h"
#include "scheme/shared/edwards_sign.h"

/* This is the part of hook.h's `compared_engines` that is this family's own. */
const void *JOIN(ENGINE, compared)(unsigned code, uintptr_t shipped);
#define base_ladder_engines(call) JOIN(ENGINE, compared)(compared_code(call), 0)

static extended *base_ladder_each(call *call, const number *scalars, size_t count) {
  call->engines |= COMPARED_BIT;
  extended *out = run_each(call, base_ladder_engines(call), (job){.scalars = scalars, .count = count});
  /* The scheme wants y and z on the signer's curve. They are the sum and the difference of u's two parts. */
  for (size_t i = 0; i < count; i++) {
    extended both;
    point_to_fraction(
        &both, SCHEMES_25519 ? &(extended){.y = out[i].y, .z = out[i].x} : &(extended){.y = out[i].x, .z = out[i].y});
    out[i] = SCHEMES_25519 ? (extended){.y = both.y, .z = both.x} : (extended){.y = both.x, .z = both.y};
  }
  return out;
}

#define scheme_base_multiply_each(call, scheme, scalars, count)       \
  (base_ladder_engines(call) ? base_ladder_each(call, scalars, count) \
                             : scheme_base_multiply_each(call, scheme, scalars, count))
#include "scheme/montgomery_key.h"
#undef scheme_base_multiply_each
