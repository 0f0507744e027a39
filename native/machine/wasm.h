/* Wasm has no wide product, so limbs are short enough for their products to add up in an i64. */
#pragma once

#include "base/compiler.h"

typedef int64_t word;
typedef int32_t cell; /* a table's limb: half the bytes to scan */

#include "machine/scalar.h"
