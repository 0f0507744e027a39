/* Serves the GLV decomposition and the GLV-SAC recoder. */
#include "engine/shared/sign_aligned.h"
#include "field/glv.h"

/* block[0] is 0 to decompose the first number, or the dimension to recode; block[1] is the length. */
void serve(uint8_t *block) {
  number *n = (number *)(block + 64), k = n[0];
  if (block[0] == 0) {
    glv_decompose(n, &k);
    return;
  }
  lane_scalars parts[8];
  digit columns[NUMBER_BITS];
  for (unsigned j = 0; j < block[0]; j++) lane_scalar_set(&parts[j], 0, &n[j]);
  glv_sac_recode(columns, block[1], parts, block[0]);
  for (unsigned i = 0; i < block[1]; i++) block[1024 + i] = (uint8_t)columns[i];
  for (unsigned i = 0; i + 1 < block[1]; i += 2)
    block[2048 + i / 2] = (uint8_t)glv_sac_index(columns[i + 1], columns[i]);
}
