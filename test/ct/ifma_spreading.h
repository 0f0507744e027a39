/*
 * The IFMA model for MemorySanitizer. Left to itself it marks bit for bit, so a mark in a limb's low bits never reaches
 * a product's high half and is soon shifted out. Here any secret in an operand marks the whole result.
 */
#pragma once

#include <sanitizer/msan_interface.h>

#include "../support/ifma_model.h"

MODEL word spreading_madd_52(word sum, word a, word b, unsigned shift) {
  const word operands[] = {sum, a, b};
  word result = model_madd_52(sum, a, b, shift);
  if (__msan_test_shadow(operands, sizeof operands) >= 0) __msan_poison(&result, sizeof result);
  return result;
}

#undef MADD_52_LOW
#undef MADD_52_HIGH
#define MADD_52_LOW(sum, a, b) spreading_madd_52(sum, a, b, 0)
#define MADD_52_HIGH(sum, a, b) spreading_madd_52(sum, a, b, 52)
