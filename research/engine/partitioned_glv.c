/* GLV-SAC with two small tables: Faz-Hernandez, Longa and Sanchez, section 3.2. */
#include "engine/edwards/glv_sac.h"

uint32_t JOIN(ENGINE, partitioned_glv)(const job *work) {
  for (size_t i = 0; i < work->count; i += BATCH) glv_sac(work, i, 2);
  return ENGINE_BIT;
}
