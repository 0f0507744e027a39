/* Linking this lets any driver run the ifma kernel on a CPU that has only the rest of AVX-512. */
#define _GNU_SOURCE
#ifdef __x86_64__
#include "ifma_emulation.h"
#endif
