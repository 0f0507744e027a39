/* A 32-bit CPU: short limbs, whose products add up in pairs of registers. */
#pragma once

#include "base/compiler.h"

typedef uint64_t word;
typedef uint32_t cell;

#define MULTIPLY_32(a, b) ((word)(uint32_t)(a) * (uint32_t)(b))

#include "machine/scalar.h"
