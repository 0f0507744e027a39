/* The control for capacity, included ahead of a family's entry point: the real code, taking four times its scratch. */
#include "base/scratch.h"

#undef TAKE
#define TAKE(memory, type, count) ((type *)scratch_take(memory, 4 * sizeof(type) * (count)))
