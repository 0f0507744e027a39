/* Uniform bytes from a message, for hashing to a scalar. */
#pragma once

#include "scheme/shared/uniform.h"

static void message_expand(call *call, const message_expand_input *in, message_expand_output *out) {
  hash begun;
  expander_begin(call, &begun);
  for (size_t i = 0; i < call->count; i++)
    expand(call, &begun, out[i].uniform, smaller(in[i].length[0], MOST_UNIFORM_BYTES), in[i].message, i);
}
