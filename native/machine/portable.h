/* 64-bit words with 128-bit products. The assembly kernels use these types too. */
#pragma once

#include "base/compiler.h"

typedef uint64_t word, cell;
#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide;
#endif

#include "machine/scalar.h"
