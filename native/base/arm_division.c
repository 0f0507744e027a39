/* ARMv7 may have no division instruction, and a release links no runtime library. Only public numbers are divided. */
#include "base/compiler.h"

typedef uint64_t pair __attribute__((vector_size(16)));

/* The run-time ABI wants the quotient and the remainder in r0 to r3, which is where its base variant returns this. */
#define RUNTIME __attribute__((pcs("aapcs")))

RUNTIME pair __aeabi_uldivmod(uint64_t remainder, uint64_t divisor) {
  uint64_t quotient = 0;
  for (int shift = __builtin_clzll(divisor) - __builtin_clzll(remainder | 1); shift >= 0; shift--) {
    const unsigned fits = remainder >= divisor << shift;
    if (fits) remainder -= divisor << shift;
    quotient = 2 * quotient + fits;
  }
  return (pair){quotient, remainder};
}

RUNTIME uint64_t __aeabi_uidivmod(uint32_t dividend, uint32_t divisor) {
  const pair result = __aeabi_uldivmod(dividend, divisor);
  return result[0] | result[1] << 32;
}

RUNTIME uint32_t __aeabi_uidiv(uint32_t dividend, uint32_t divisor) {
  return (uint32_t)__aeabi_uidivmod(dividend, divisor);
}
