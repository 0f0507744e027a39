/* 64-bit words with 128-bit products. The assembly kernels use these types too. */
#pragma once

#include "base/compiler.h"

typedef uint64_t word, cell;
__extension__ typedef unsigned __int128 wide;

#include "machine/scalar.h"
