/* The little that the addon needs from the C library, declared here because a release is built without its headers. */
#pragma once

#include "base/compiler.h"

void *malloc(size_t bytes), *calloc(size_t count, size_t bytes), free(void *memory);

#if defined(__linux__)
int sched_getaffinity(int process, size_t bytes, void *mask);

static inline uint32_t usable_cores(void) {
  uint8_t mask[1024] = {0};
  uint32_t cores = 0;
  if (sched_getaffinity(0, sizeof mask, mask) != 0) return 1;
  for (size_t i = 0; i < 8 * sizeof mask; i++) cores += mask[i / 8] >> i % 8 & 1;
  return cores;
}
#elif defined(__APPLE__)
int sysctlbyname(const char *name, void *value, size_t *bytes, void *new_value, size_t new_bytes);

static inline uint32_t usable_cores(void) {
  uint32_t cores;
  return sysctlbyname("hw.logicalcpu", &cores, &(size_t){sizeof cores}, NULL, 0) == 0 ? cores : 1;
}
#elif defined(_WIN32)
uint32_t GetActiveProcessorCount(uint16_t group);

static inline uint32_t usable_cores(void) { return GetActiveProcessorCount(0xffff /* of all groups */); }
#else
static inline uint32_t usable_cores(void) { return 1; }
#endif
