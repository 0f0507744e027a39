/*
 * The comb with dedicated additions of an affine addend, whose shape `comb_addend` names. A comb's sum can equal its
 * addend, which these additions get wrong, so they are only measured.
 */
#pragma once

#include "engine/edwards/points.h"

#define comb_add JOIN(point_add_signed, comb_addend)

static inline void comb_addend_load(comb_addend *out, const extended *from, size_t count, const fe *constant) {
  point p;
  (void)constant;
  point_load(&p, from, count);
  JOIN(point_to, comb_addend)(out, &p);
}

#include "engine/edwards/fixed_base.h"
