/*
 * [k]P as [k0]P + [k1]Phi(P) + [k2]Psi(P) + [k3]Psi(Phi(P)), with each part a quarter of k's length. The eigenvalues
 * hold only in the subgroup of order r. There y is never 0 and no image is at infinity, so no denominator vanishes.
 */
#pragma once

#include "field/glv.h"
#include "group/edwards/points.h"

_Static_assert(GLV_DIMENSION == WNAF_PARTS, "the base point has a table for each image");

static inline void point_psi_of(extended *out, const extended *p, const fe *psi) {
  point image;
  extended conjugate = *p;
  for (unsigned k = 0; k < 3; k++) coordinate_conjugate(&conjugate.at[k]);
  point_load(&image, &conjugate, 1);
  point_psi(&image, psi);
  point_store(out, 1, &image, 4);
}

/* From the point in images[0], the other three, each `stride` after the last. */
static NEVER_INLINE void point_images(extended *images, size_t stride) {
  static const number phi_values[] = PHI_CONSTANTS, psi_value = PSI_CONSTANT;
  phi_constants phi;
  fe psi;
  for (unsigned i = 0; i < COUNT_OF(phi.at); i++) fe_set(&phi.at[i], &phi_values[i]);
  fe_set(&psi, &psi_value);

  point image;
  point_load(&image, images, 1);
  point_phi(&image, &phi);
  point_store(&images[stride], 1, &image, 4);
  for (unsigned j = 0; j < 2; j++) point_psi_of(&images[(2 + j) * stride], &images[j * stride], &psi);
}

static inline extended *glv_multiply_each(call *call, const extended *points, const number *scalars, size_t count) {
  extended *images = TAKE(&call->memory, extended, GLV_DIMENSION * count);
  number *parts = TAKE(&call->memory, number, GLV_DIMENSION * count);
  for (size_t i = 0; i < count; i++) {
    number own[GLV_DIMENSION];
    images[i] = points[i];
    point_images(&images[i], count);
    glv_decompose(own, &scalars[i]);
    for (unsigned j = 0; j < GLV_DIMENSION; j++) parts[j * count + i] = own[j];
  }
  return run_each(call, multiply_engines, (job){.points = images, .scalars = parts, .count = count, .stride = count});
}

/* The sizes of a public scalar's parts. Returns their signs, with bit j set if part j is negative. */
static inline unsigned scalar_split_vartime(number parts[GLV_DIMENSION], const number *k) {
  unsigned signs = 0;
  glv_decompose(parts, k);
  for (unsigned j = 0; j < GLV_DIMENSION; j++) signs |= (unsigned)glv_take_sign_vartime(&parts[j]) << j;
  return signs;
}

static inline void term_split_vartime(extended images[GLV_DIMENSION], number parts[GLV_DIMENSION], const extended *p,
                                      const number *k) {
  const unsigned signs = scalar_split_vartime(parts, k);
  images[0] = *p;
  point_images(images, 1);
  for (unsigned j = 0; j < GLV_DIMENSION; j++) {
    if (signs >> j & 1) point_negate_if(&images[j], ~(uint64_t)0);
  }
}
