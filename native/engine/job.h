/*
 * The contract between the group layer and engines.
 *
 * An engine is a form's methods, each a file of that name, compiled over one generated field.
 * It works on one point at a time, on the
 * coordinates of one point side by side ("quad"), or on one point in each lane. It takes and gives numbers below p, so
 * any engine can follow any other. A form's job.h defines `group_point` and `struct job`, and adds its own methods.
 *
 * Item by item, and constant time in scalars and points:
 *   multiply      out <- [scalar]points, for a scalar below r.
 *   fixed_base    out <- [scalar] the base point, for a scalar below r.
 *   inverse_root  out.x <- points.x to the power (p - 3)/4, or (p - 5)/8 if p = 5 mod 8.
 * Item by item, for public points:
 *   root  out <- the point with one of the coordinates of `points`, by a square root.
 * Over all items, for public values only:
 *   wnaf_vartime      out[0] <- the sum of at most WNAF_TERMS terms, and of a multiple of the base point.
 *   buckets_vartime   out[w] <- the sum of each point times digit w of its scalar, in signed digits of `bits` bits.
 * On the `table` of one public key, which is a comb or else windows:
 *   key_comb, key_windows                  out[0] <- [scalar] the key, for a scalar below r, in constant time.
 *   key_comb_vartime, key_windows_vartime  out[0] <- a multiple of the base point plus one of the key.
 *   key_windows_table                      Fills it from points[0] with the widest windows that fit, and sets its
 * width. With no points, it sets the bytes that the best width takes.
 */
#pragma once

#include "base/key_table.h"
#include "base/scratch.h"

#define WNAF_TERMS 8

typedef struct job job;

/* Returns the engine's bit, so that tests can tell which one ran. */
typedef uint32_t method(const job *work);
