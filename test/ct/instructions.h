/* Goes into wasm2c's output, to give valgrind the view of each instruction that the promise about wasm needs. */
#pragma once

#include <tmmintrin.h>
#include <valgrind/memcheck.h>

/* valgrind is silent about a division, and about a `select` that becomes a conditional move. This makes it speak. */
#define MUST_BE_PUBLIC(value)                       \
  __extension__({                                   \
    __typeof__(value) checked = (value);            \
    (void)VALGRIND_CHECK_VALUE_IS_DEFINED(checked); \
    checked;                                        \
  })

/* SIMDe may look each byte up in memory. Engines use one shuffle, with indexes past 15 saturated to give zero. */
#undef v128_i8x16_swizzle
#define v128_i8x16_swizzle(bytes, indexes) \
  ((v128)_mm_shuffle_epi8((__m128i)(bytes), _mm_adds_epu8((__m128i)(indexes), _mm_set1_epi8(0x70))))

/* The rest is for speed: unoptimised, wasm2c's and SIMDe's functions cost many times their one instruction. */
typedef int8_t i8x16 __attribute__((vector_size(16)));
typedef int16_t i16x8 __attribute__((vector_size(16)));
typedef int32_t i32x4 __attribute__((vector_size(16)));
typedef double f64x2 __attribute__((vector_size(16)));

#define IN_MEMORY(type, memory, address) \
  ((struct __attribute__((packed, may_alias)) { type held; } *)((memory)->data + (address)))->held
#define i32_load_default32(memory, address) IN_MEMORY(u32, memory, address)
#define i64_load_default32(memory, address) IN_MEMORY(u64, memory, address)
#define i64_load32_s_default32(memory, address) ((u64)IN_MEMORY(s32, memory, address))
#define v128_load_default32(memory, address) IN_MEMORY(v128, memory, address)
#define i32_store_default32(memory, address, value) (IN_MEMORY(u32, memory, address) = (value))
#define i64_store_default32(memory, address, value) (IN_MEMORY(u64, memory, address) = (value))
#define v128_store_default32(memory, address, value) (IN_MEMORY(v128, memory, address) = (value))

#undef v128_const
#undef v128_i8x16_shuffle
#define v128_const(...) ((v128)(i8x16){__VA_ARGS__})
#define v128_i8x16_shuffle(a, b, ...) ((v128)__builtin_shuffle((i8x16)(a), (i8x16)(b), (i8x16){__VA_ARGS__}))
#define simde_wasm_v128_and(a, b) ((a) & (b))
#define simde_wasm_v128_or(a, b) ((a) | (b))
#define simde_wasm_v128_xor(a, b) ((a) ^ (b))
#define simde_wasm_v128_bitselect(a, b, mask) (((a) & (mask)) | ((b) & ~(mask)))
#define simde_wasm_i32x4_add(a, b) ((v128)((i32x4)(a) + (i32x4)(b)))
#define simde_wasm_i32x4_sub(a, b) ((v128)((i32x4)(a) - (i32x4)(b)))
#define simde_wasm_i32x4_mul(a, b) ((v128)((i32x4)(a) * (i32x4)(b)))
#define simde_wasm_i32x4_shl(a, bits) ((v128)((i32x4)(a) << (int)((bits) & 31)))
#define simde_wasm_i32x4_shr(a, bits) ((v128)((i32x4)(a) >> (int)((bits) & 31)))
#define simde_wasm_i32x4_dot_i16x8(a, b) ((v128)__builtin_ia32_pmaddwd128((i16x8)(a), (i16x8)(b)))
#define simde_wasm_f64x2_add(a, b) ((v128)((f64x2)(a) + (f64x2)(b)))
#define simde_wasm_f64x2_sub(a, b) ((v128)((f64x2)(a) - (f64x2)(b)))
#define simde_wasm_f64x2_mul(a, b) ((v128)((f64x2)(a) * (f64x2)(b)))
