/* Faz-Hernandez et al., algorithm 12, on (x, y): a product more, and a third less of a table to scan. */
#define COMB_METHOD plain_comb
#define PACKED_ELEMENTS 2
#define comb_addend plain

#include "dedicated_comb.h"
