/*
 * GLV-SAC with the products of one F_p[i] operation side by side in a vector, as in section 5.4 of Faz-Hernandez, Longa
 * and Sanchez. An element is (re, im, re, im) over F_p, so to the group code this engine has one lane.
 */
#include "field/element.h"

static void parts_set(fe *out, unsigned item MAYBE_UNUSED, const number *value) {
  NOT_UNROLLED for (unsigned lane = 0; lane < WORD_LANES; lane++) {
    const number part = coordinate_part(value, lane % 2);
    fe_set_lane(out, lane, &part);
  }
}

static void parts_get(number *out, const fe *a) {
  number lanes[WORD_LANES];
  fe_get(lanes, a);
  for (unsigned part = 0; part < 2; part++) coordinate_set_part(out, part, &lanes[part]);
}

#define fe_set_lane parts_set
#define fe_get parts_get
#undef WORD_LANES
#define WORD_LANES 1

#include "engine/edwards/glv_sac.h"

uint32_t JOIN(ENGINE, parts_in_lanes)(const job *work) {
  for (size_t i = 0; i < work->count; i++) glv_sac(work, i, 1);
  return ENGINE_BIT;
}
