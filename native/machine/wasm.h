/* Wasm has no wide product, so limbs are short enough for their products to add up in an i64. */
#pragma once

#include <wasm_simd128.h>

#include "base/compiler.h"

typedef int64_t word;
typedef int32_t cell; /* a table's limb: half the bytes to scan */

/* Two limbs or two columns, for the products of generator/limbs/split.ts. */
typedef int64_t both __attribute__((vector_size(16)));
#define LIMB_AT(address) wasm_v128_load64_zero(address)
#define NO_LIMB ((v128_t){0})
#define BOTH(a, b) ((both)wasm_i32x4_shuffle(a, b, 0, 4, 1, 5))
#define MULTIPLY_BOTH(a, b) ((both)wasm_i64x2_extmul_low_i32x4((v128_t)(a), (v128_t)(b)))
#define PARKED_LANE(parked, lane) (((const volatile word *)&(parked))[lane])

#include "machine/scalar.h"
