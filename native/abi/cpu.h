/* Which instruction sets this CPU, and its operating system, let the kernels use. */
#pragma once

#include "abi/port.h"

#ifdef __x86_64__
#include <cpuid.h>

static inline uint32_t cpu_features(void) {
  unsigned eax, ebx, ecx, edx, saved_state = 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx)) return 0;
  if ((ecx & bit_OSXSAVE) && (ecx & bit_AVX)) __asm__("xgetbv" : "=a"(saved_state), "=d"(edx) : "c"(0));
  if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return 0;

  const unsigned ymm_state = 0x06, zmm_state = 0xe6, avx512 = bit_AVX512F | bit_AVX512VL;
  uint32_t features = 0;
  if (ebx & bit_BMI2) features |= FEATURE_BMI2;
  if (ebx & bit_SHA) features |= FEATURE_SHA;
  if (ebx & bit_ADX) features |= FEATURE_ADX;
  if ((ebx & bit_AVX2) && (saved_state & ymm_state) == ymm_state) features |= FEATURE_AVX2;
  if ((ebx & avx512) == avx512 && (saved_state & zmm_state) == zmm_state) features |= FEATURE_AVX512;
  if ((features & FEATURE_AVX512) && (ebx & bit_AVX512IFMA) && (ebx & bit_AVX512DQ)) features |= FEATURE_IFMA;
#ifdef IFMA_MODEL
  if (features & FEATURE_AVX2) features |= FEATURE_IFMA;
#endif
#ifdef HIDDEN_FEATURES /* Tests reach the engines that a better one would always replace. */
  features &= ~(uint32_t)(HIDDEN_FEATURES);
#endif
  return features;
}
#else
static inline uint32_t cpu_features(void) { return 0; }
#endif
