/* Bos et al., algorithm 16, which is also Faz-Hernandez et al.'s algorithm 12 for Z = 1: (y - x, y + x, 2xy). */
#define COMB_METHOD mixed_comb
#define PACKED_ELEMENTS 3
#define comb_addend mixed

#include "dedicated_comb.h"
