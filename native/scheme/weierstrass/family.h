/* What a family gives the schemes, which are compiled once for each size of number. */
#pragma once

#include "group/weierstrass/job.h"

#include "scheme/dispatch.h"

typedef struct {
  const curve *curves;
  uint32_t curve_count;
  int takes_custom; /* whether its field is generic; the curve after the last is then the request's context */
  int verifies_in_lanes;
  const choice *multiply, *fixed_base, *add, *root, *wnaf_vartime, *key_table, *key_comb_vartime, *buckets_vartime;
  const choice *compared; /* null in a release */
} family;

uint32_t JOIN(SCHEMES, call)(port *port, const family *curves);
