/* The CPU's state around a call on secrets: its timing mode, and vector registers, where they would long stay. */
#pragma once

#include "call/cpu.h"

#ifndef __wasm__
/* What the CPU has, not what the kernel may use: the C library's memcpy passes secrets through its vectors too. */
static inline uint32_t present_features(void) {
  const uint32_t known = 1u << 31;
  static uint32_t cached;
  uint32_t features = __atomic_load_n(&cached, __ATOMIC_RELAXED);
  if (!features) __atomic_store_n(&cached, features = cpu_features() | known, __ATOMIC_RELAXED);
  return features;
}
#endif

#ifdef __x86_64__

#define XMM_CLOBBERS                                                                                                  \
  "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", \
      "xmm14", "xmm15"

static inline void clear_vector_registers(void) {
  const uint32_t features = present_features();
  if (features & FEATURE_AVX2) {
    __asm__ volatile("vzeroall" : : : XMM_CLOBBERS);
  } else {
    __asm__ volatile(".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\npxor %%xmm\\n, %%xmm\\n\n.endr" : : : XMM_CLOBBERS);
  }
  /* This file is compiled without AVX-512, so nothing of its own lives in these. */
  if (features & FEATURE_AVX512) {
    __asm__ volatile(
        ".irp n,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\nvpxord %%xmm\\n, %%xmm\\n, %%xmm\\n\n.endr"
        :
        :);
    __asm__ volatile(".irp n,0,1,2,3,4,5,6,7\nkxorw %%k\\n, %%k\\n, %%k\\n\n.endr" : :);
  }
}
#elif defined(__aarch64__)
static inline void clear_vector_registers(void) {
  __asm__ volatile(
      ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
      "movi v\\n\\().2d, #0\n.endr"
      :
      :
      : "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", "v16",
        "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31");
}
#elif defined(__arm__)
/* This file is compiled without NEON, so vmov.i32 q, #0 is written as numbers. d8 to d15 are the caller's again. */
static NEVER_INLINE void clear_vector_registers(void) {
  if (!(present_features() & FEATURE_NEON)) {
    __asm__ volatile(".irp n,0,1,2,3,4,5,6,7\nvmov d\\n, %0, %0\n.endr" : : "r"(0));
    return;
  }
#ifdef __thumb__
#define CLEAR_Q ".inst.w 0xef800050"
#else
#define CLEAR_Q ".inst 0xf2800050"
#endif
  __asm__ volatile(".irp n,0,1,2,3,8,9,10,11,12,13,14,15\n" CLEAR_Q " | (\\n & 7) << 13 | (\\n & 8) << 19\n.endr" : :);
}
#else
static inline void clear_vector_registers(void) {}
#endif

#ifdef __aarch64__
/*
 * Sets DIT, with which ARM promises that the time of these instructions does not depend on their data. Apple asks for
 * a barrier after that, so that nothing runs ahead under the old setting.
 */
#define DIT "s3_3_c4_c2_5"

static inline uint64_t steady_timing_begin(void) {
  uint64_t before = 0;
  if (present_features() & FEATURE_DIT)
    __asm__ volatile("mrs %0, " DIT "\nmsr " DIT ", %1\ndsb nsh\nisb"
                     : "=&r"(before)
                     : "r"((uint64_t)1 << 24)
                     : "memory");
  return before;
}

static inline void steady_timing_end(uint64_t before) {
  if (present_features() & FEATURE_DIT) __asm__ volatile("msr " DIT ", %0" : : "r"(before) : "memory");
}
#elif defined(__x86_64__)
/* Intel's value for steady timing: every exception masked, and every flag set already. The fences hold the work inside.
 */
static inline uint64_t steady_timing_begin(void) {
  const uint32_t steady = 0x1fbf;
  uint32_t before = 0;
  if (present_features() & FEATURE_MCDT)
    __asm__ volatile("stmxcsr %0\nldmxcsr %1\nlfence" : "+m"(before) : "m"(steady) : "memory");
  return before;
}

static inline void steady_timing_end(uint64_t before) {
  const uint32_t callers = (uint32_t)before;
  if (present_features() & FEATURE_MCDT) __asm__ volatile("lfence\nldmxcsr %0" : : "m"(callers) : "memory");
}
#else
static inline uint64_t steady_timing_begin(void) { return 0; }
static inline void steady_timing_end(uint64_t before) { (void)before; }
#endif
