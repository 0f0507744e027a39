/*
 * The IFMA model for MemorySanitizer. Left to itself it marks bit for bit, so a mark in a limb's low bits never reaches
 * a product's high half and is soon shifted out. Here any secret in an operand marks the whole result.
 */
#pragma once

#include <sanitizer/msan_interface.h>

#include "../support/ifma_model.h"

MODEL word spread_marks(word result, word sum, word a, word b) {
  const word operands[] = {sum, a, b};
  if (__msan_test_shadow(operands, sizeof operands) >= 0) __msan_poison(&result, sizeof result);
  return result;
}

MODEL word spreading_low(word sum, word a, word b) { return spread_marks(model_madd_52_low(sum, a, b), sum, a, b); }
MODEL word spreading_high(word sum, word a, word b) { return spread_marks(model_madd_52_high(sum, a, b), sum, a, b); }

#undef MADD_52_LOW
#undef MADD_52_HIGH
#define MADD_52_LOW spreading_low
#define MADD_52_HIGH spreading_high
