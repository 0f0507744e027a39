/* Which instruction sets this CPU, and its operating system, let the kernels use. */
#pragma once

#include "call/host_io.h"

#ifdef __x86_64__
#include <cpuid.h>

/* AMD's CPUs up to the first Zen run a 256-bit instruction as two halves, and say so in this leaf. */
static inline int cpu_halves_vectors(void) {
  unsigned eax, ebx, ecx, edx;
  return __get_cpuid(0x8000001a, &eax, &ebx, &ecx, &edx) && (eax & 1);
}

/* Any of Intel's may, unless it reports MCDT_NO. */
static inline int cpu_timing_depends_on_mxcsr(void) {
  unsigned eax, ebx, ecx, edx;
  if (!__get_cpuid(0, &eax, &ebx, &ecx, &edx) || ebx != signature_INTEL_ebx) return 0;
  const int has_subleaf = __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && eax >= 2;
  return !(has_subleaf && __get_cpuid_count(7, 2, &eax, &ebx, &ecx, &edx) && (edx >> 5 & 1));
}

static inline uint32_t cpu_features(void) {
  unsigned eax, ebx, ecx, edx, saved_state = 0;
  uint32_t features = cpu_timing_depends_on_mxcsr() ? FEATURE_MCDT : 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx)) return features;
  if ((ecx & bit_OSXSAVE) && (ecx & bit_AVX)) __asm__("xgetbv" : "=a"(saved_state), "=d"(edx) : "c"(0));
  if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return features;

  const unsigned ymm_state = 0x06, zmm_state = 0xe6, avx512 = bit_AVX512F | bit_AVX512VL;
  if (ebx & bit_BMI2) features |= FEATURE_BMI2;
  if (ebx & bit_SHA) features |= FEATURE_SHA;
  if (ebx & bit_ADX) features |= FEATURE_ADX;
  if ((ebx & bit_AVX2) && (saved_state & ymm_state) == ymm_state) features |= FEATURE_AVX2;
  if ((ebx & avx512) == avx512 && (saved_state & zmm_state) == zmm_state) features |= FEATURE_AVX512;
#ifndef __APPLE__ /* macOS enables AVX-512 only at its first use, and before 12.2 it could lose the mask registers. */
  if ((features & FEATURE_AVX512) && (ebx & bit_AVX512IFMA) && (ebx & bit_AVX512DQ)) features |= FEATURE_IFMA;
#endif
  if ((features & FEATURE_AVX2) && !cpu_halves_vectors()) features |= FEATURE_WIDE;
#ifdef EVERY_LANE /* Tests and benchmarks reach AVX2's lanes where they lose. */
  if (features & FEATURE_AVX2) features |= FEATURE_WIDE;
#endif
#ifdef IFMA_MODEL
  if (features & FEATURE_AVX2) features |= FEATURE_IFMA;
#endif
#ifdef CLAIMED_FEATURES /* Tests reach the code for another maker's CPU. */
  features |= CLAIMED_FEATURES;
#endif
  return features;
}
#elif defined(__linux__)
/* Declared here, since a release is built without the C library's headers. Bits are as in Linux's asm/hwcap.h. */
unsigned long getauxval(unsigned long type);
static inline int cpu_has(unsigned bit) { return getauxval(16 /* AT_HWCAP */) >> bit & 1; }

#ifdef __aarch64__
static inline uint32_t cpu_features(void) {
  return FEATURE_A64 | FEATURE_NEON | (cpu_has(6) ? FEATURE_SHA : 0) | (cpu_has(24) ? FEATURE_DIT : 0);
}
#else
static inline uint32_t cpu_features(void) { return cpu_has(12) ? FEATURE_NEON : 0; }
#endif
#elif defined(__APPLE__) /* Every Mac with Apple's own CPU. */
static inline uint32_t cpu_features(void) { return FEATURE_A64 | FEATURE_NEON | FEATURE_SHA | FEATURE_DIT; }
#else
static inline uint32_t cpu_features(void) { return 0; }
#endif
