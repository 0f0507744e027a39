/* What a family gives the schemes, which are compiled once for each size of number. */
#pragma once

#include "engine/weierstrass/job.h"

#include "group/dispatch.h"

typedef struct family {
  const curve *curves;
  uint32_t curve_count;
  int takes_custom; /* whether its field is generic; the curve after the last is then the request's context */
  int verifies_in_lanes;
  const engine_option *multiply, *fixed_base, *add, *root, *inverse_root, *wnaf_vartime, *buckets_vartime;
  const engine_option *key_table, *key_comb, *key_comb_vartime;
#ifndef __wasm__
  const engine_option *key_windows_table, *key_windows, *key_windows_vartime;
  const known_answers *known_answers; /* for each of `curves` */
#endif
} family;

uint32_t JOIN(SCHEMES, call)(host_io *io, const family *curves);
