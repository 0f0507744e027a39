/* Clears the vector and mask registers, where secrets would otherwise stay long after a call. */
#pragma once

#include "abi/cpu.h"

#ifdef __x86_64__
#define XMM_CLOBBERS                                                                                                  \
  "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", \
      "xmm14", "xmm15"

/* By what the CPU has, not by what the kernel may use: the C library's memcpy passes secrets through them too. */
static inline void clear_vector_registers(void) {
  const uint32_t known = 1u << 31;
  static uint32_t cached;
  uint32_t features = __atomic_load_n(&cached, __ATOMIC_RELAXED);
  if (!features) __atomic_store_n(&cached, features = cpu_features() | known, __ATOMIC_RELAXED);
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
#else
static inline void clear_vector_registers(void) {}
#endif
