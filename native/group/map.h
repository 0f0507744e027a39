/* The map to a curve of RFC 9380, for the families that have a suite. Each function is constant time. */
#pragma once

#include "group/group.h"

#if FORM_IS_EDWARDS
#include "group/edwards/map.h"
#else
#include "group/weierstrass/map.h"
#endif

/* map_to_curve, of each big-endian integer of MAP_ELEMENT_BYTES in `uniform`, mod p. */
static group_point *map_each(call *call, const uint8_t *uniform, size_t count);

/* Clears each point's cofactor, and makes it affine. With the flag `montgomery`, x is the partner's u. */
static void map_finish_each(call *call, group_point *points, size_t count);
