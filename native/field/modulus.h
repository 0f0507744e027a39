/* An odd public number, with what a generic field needs to know of it. */
#pragma once

#include "field/number.h"

typedef struct {
  number value;
  number cube; /* 2^(3n) mod value, where the generic field of this many words takes up to n bits */
  uint64_t bits;
} modulus;
