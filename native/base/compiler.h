/* What the sources need from GCC and Clang. They are freestanding but for memcpy and memset. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline, unused)) /* like `inline`, for a header that a unit may use in part */
#define MAYBE_UNUSED __attribute__((unused))
#define ALIGNED(bytes) __attribute__((aligned(bytes)))

#define PRAGMA(text) _Pragma(#text)
#define UNROLLED_BY(factor) PRAGMA(GCC unroll factor)
#define UNROLLED UNROLLED_BY(64)

#ifdef __clang__
#define NOT_UNROLLED PRAGMA(nounroll)
#else
#define NOT_UNROLLED UNROLLED_BY(1)
#endif

/* Wasm is downloaded, so there a loop that takes little of a call's time stays rolled. */
#ifdef __wasm__
#define UNROLLED_NATIVELY NOT_UNROLLED
#else
#define UNROLLED_NATIVELY UNROLLED
#endif

#define JOIN_EXPANDED(a, b) a##_##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define copy_bytes __builtin_memcpy

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied to and from little-endian bytes");

static inline int same_bytes_vartime(const uint8_t *a, const uint8_t *b, size_t length) {
  while (length > 0 && a[length - 1] == b[length - 1]) length--;
  return length == 0;
}

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
