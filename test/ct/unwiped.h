/* The control for wiping, included ahead of a family's entry point: the real code, with every wipe taken out. */
#include "base/secret.h"
#include "call/registers.h"

#define wipe(bytes, length) ((void)(bytes), (void)(length))
#define clear_vector_registers() ((void)clear_vector_registers)
