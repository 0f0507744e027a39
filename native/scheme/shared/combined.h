/*
 * Many signatures as one equation. Each says that R + [k]A - [s]G is the identity, and their sum is tested with 128-bit
 * weights z. If one term is not the identity, one value of its weight in 2^128 hides that. The weights are a hash of
 * every s and k, and k is a hash of the rest, so a forger cannot choose a signature after seeing them.
 */
#pragma once

#include "hash/hash.h"
#include "scheme/shared/equations.h"

#define WEIGHT_BYTES 16

/* Fewer signatures than this are cheaper one by one. */
#define LEAST_SIGNATURES_TO_COMBINE (FORM_IS_EDWARDS ? 12 : 32)

static inline int is_worth_combining(const call *call, const equations *e) {
  return e->count >= LEAST_SIGNATURES_TO_COMBINE && !call->tables && !has_flag(call, FLAG_APART);
}

/* Takes s and k as the equations' u and v. Each R and its A alternate in `pairs`, which has room for one point more. */
static inline int all_hold_vartime(call *call, const hash_kind *kind, const equations *e, group_point *pairs) {
  const number *s = e->u, *k = e->v;
  const size_t count = e->count;
  number *scalars = TAKE(&call->memory, number, 2 * count + 1), *of_base = &scalars[2 * count], factor, term;
  uint8_t seed[HASH_MOST_BLOCK_BYTES + sizeof(uint16_t)], weights[HASH_MOST_BLOCK_BYTES];
  hash h;
  hash_begin(&h, kind);
  hash_add(&h, (const uint8_t *)s, count * sizeof(number));
  hash_add(&h, (const uint8_t *)k, count * sizeof(number));
  hash_end(&h, seed + sizeof(uint16_t));

  *of_base = NUMBER_ZERO;
  for (size_t i = 0, left = 0; i < count; i++) {
    if (left < WEIGHT_BYTES) {
      copy_bytes(seed, &(uint16_t){(uint16_t)i}, sizeof(uint16_t));
      hash_begin(&h, kind);
      hash_add(&h, seed, sizeof(uint16_t) + (left = kind->digest_bytes));
      hash_end(&h, weights);
    }
    scalars[2 * i] = number_from_bytes(weights + (left -= WEIGHT_BYTES), WEIGHT_BYTES);
    scalar_factor(call, &factor, &scalars[2 * i]);
    scalar_times_factor(call, &scalars[2 * i + 1], &k[i], &factor);
    scalar_times_factor(call, &term, &s[i], &factor);
    scalar_add(call, of_base, of_base, &term);
  }
  scalar_negate_if(call, of_base, ~(uint64_t)0);
  return sum_vanishes_vartime(call, pairs, scalars, 2 * count);
}

/*
 * Gives the verdicts that follow from the combined check, in outputs that hold only a status. Returns 0 if each must
 * now be checked alone. With the flag `together`, it leaves that to the host.
 */
static inline int combination_settles(const call *call, int all_hold, const equations *e, status *statuses) {
  if (!all_hold && !has_flag(call, FLAG_TOGETHER)) return 0;
  for (size_t i = 0; i < e->count; i++) {
    accept(&statuses[e->items[i]]);
    if (!all_hold) refuse(&statuses[e->items[i]], RETRY);
  }
  return 1;
}
