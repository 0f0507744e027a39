/*
 * EdDSA verification. A signature is valid when E = [S]B - R - [k]A has small order.
 *
 * Multiplying by the cofactor makes E an element of a group of prime order, and both shortcuts rest on that: a
 * multiple of E by a non-zero scalar is small exactly when E is, and scalars may be reduced mod r. Where the addition
 * law is not complete, R, A and S are multiplied by the cofactor first, and every addition stays in that group.
 */
#pragma once

#include "field/half_size.h"
#include "scheme/edwards_keys.h"
#include "scheme/key_table.h"
#include "scheme/sums.h"

/* Fewer signatures than this are cheaper one by one. */
#define LEAST_SIGNATURES_TO_COMBINE (LEAST_TERMS_FOR_BUCKETS / 2)
#define WEIGHT_BYTES 16

/* A signature that is well formed. Its R and A are points[2i] and points[2i + 1]. */
typedef struct {
  number s, k;
  size_t item;
} equation;

static inline int is_small_vartime(extended *p) {
  if (EDWARDS_COMPLETE) clear_cofactor(p);
  return is_identity_vartime(p);
}

#if HAS_ENDOMORPHISMS
/* Tests -E = [-S]B + [k]A + R. The endomorphisms have already quartered the doublings. */
static NEVER_INLINE int holds_vartime(call *call, const equation *e, const extended r_and_a[2]) {
  number base_scalar = e->s;
  extended sum;
  number_negate_if(&base_scalar, ~(uint64_t)0, &GROUP_ORDER);
  short_sum_vartime(call, &sum, &r_and_a[1], &e->k, 1, EDWARDS_BASE, &base_scalar);
  point_accumulate(&sum, 0, &r_and_a[0]);
  return is_small_vartime(&sum);
}
#else
/* With k = +-u/v, tests -[v]E = [-vS]B + [v]R +- [u]A, which needs half the doublings. */
static NEVER_INLINE int holds_vartime(call *call, const equation *e, const extended r_and_a[2]) {
  number scalars[2], base_scalar;
  extended points[2] = {r_and_a[0], r_and_a[1]}, sum;
  if (scalar_to_fraction_vartime(&scalars[1], &scalars[0], &e->k)) point_negate_if(&points[1], ~(uint64_t)0);
  scalar_multiply_add(&base_scalar, &scalars[0], &e->s, &NUMBER_ZERO);
  number_negate_if(&base_scalar, ~(uint64_t)0, &GROUP_ORDER);
  short_sum_vartime(call, &sum, points, scalars, 2, EDWARDS_BASE, &base_scalar);
  return is_small_vartime(&sum);
}
#endif

/*
 * Tests the sum of -[z]E over all equations, for 128-bit weights z. If one E is not small, one value of its weight
 * in 2^128 hides that. The weights are a hash of every S and k, and k is a hash of the rest, so a forger cannot
 * choose a signature after seeing them. `points` has room for one more.
 */
static NEVER_INLINE int all_hold_vartime(call *call, const equation *equations, extended *points, size_t count) {
  struct {
    uint8_t digest[DIGEST_BYTES];
    uint16_t counter;
  } seed;
  hash h;
  hash_begin(&h, &SCHEME_HASH);
  for (size_t i = 0; i < count; i++) {
    hash_add(&h, (const uint8_t *)&equations[i].s, sizeof(number));
    hash_add(&h, (const uint8_t *)&equations[i].k, sizeof(number));
  }
  hash_end(&h, seed.digest);

  number *scalars = TAKE(&call->memory, number, 2 * count + 1), base_scalar = NUMBER_ZERO;
  uint8_t weights[DIGEST_BYTES];
  for (size_t i = 0; i < count; i++) {
    const size_t position = i % (DIGEST_BYTES / WEIGHT_BYTES) * WEIGHT_BYTES;
    if (position == 0) {
      seed.counter = (uint16_t)i;
      hash_begin(&h, &SCHEME_HASH);
      hash_add(&h, (const uint8_t *)&seed, sizeof seed);
      hash_end(&h, weights);
    }
    scalars[2 * i] = number_from_bytes(weights + position, WEIGHT_BYTES);
    scalar_multiply_add(&scalars[2 * i + 1], &scalars[2 * i], &equations[i].k, &NUMBER_ZERO);
    scalar_multiply_add(&base_scalar, &scalars[2 * i], &equations[i].s, &base_scalar);
  }
  number_negate_if(&base_scalar, ~(uint64_t)0, &GROUP_ORDER);
  scalars[2 * count] = base_scalar;
  points[2 * count] = BASE_POINTS[EDWARDS_BASE];
  if (!EDWARDS_COMPLETE) make_affine_public(call, points, 2 * count);
  extended sum;
  sum_vartime(call, &sum, points, scalars, 2 * count + 1);
  return is_small_vartime(&sum);
}

/* Of the first item. */
static void edwards_key_table(call *call, const edwards_key_table_input *in, edwards_key_table_output *out) {
  extended *key = open_each_vartime(call, &PUBLIC_KEY_IN(in), 1, 0);
  if (!is_public_key_vartime(key)) {
    out->status = STATUS_BAD_PUBLIC_KEY;
    return;
  }
  point_to_pair(out->table, key);
  if (!EDWARDS_COMPLETE) clear_cofactor(key);
  key_entries_build(call, out->table + 2 * FIELD_BYTES, *key);
}

/* Whether E is small, given [S]B - [k]A, affine if the law is complete. An honest R is that very point, and then needs
 * no square root. */
static inline int commitment_holds_vartime(call *call, extended *sum, const uint8_t *encoded_r, int zip215) {
  uint8_t encoded[ENCODED_BYTES];
  point_encode(encoded, sum);
  if (EDWARDS_COMPLETE && same_bytes_vartime(encoded, encoded_r, ENCODED_BYTES)) return 1;
  const size_t mark = call->memory.used;
  extended r = *open_each_vartime(call, &(encoded_point){encoded_r, NULL}, 1, zip215);
  call->memory.used = mark;
  if (!point_is_decoded(&r)) return 0;
  if (!EDWARDS_COMPLETE) clear_cofactor(&r);
  else point_complete(sum);
  point_negate_if(&r, ~(uint64_t)0);
  point_accumulate(sum, 0, &r);
  return is_small_vartime(sum);
}

/* Only a good key has a table. */
static NEVER_INLINE void verify_by_table_vartime(call *call, const edwards_verify_input *in, edwards_verify_output *out,
                                                 int zip215) {
  extended *sums = TAKE(&call->memory, extended, call->count);
  for (size_t i = 0; i < call->count; i++) {
    number s, k;
    message m;
    if (!scalar_from_bytes(&s, in[i].signature + ENCODED_BYTES, ENCODED_BYTES)) {
      out[i].status = STATUS_BAD_SIGNATURE;
      sums[i] = IDENTITY;
      continue;
    }
    message_open(call, &m, in[i].message, i);
    challenge(call, &k, EDDSA, in[i].signature, in[i].public_key, &m, i);
    if (!EDWARDS_COMPLETE) times_cofactor(&s, &s);
    key_sum_vartime(call, &sums[i], EDWARDS_BASE, &s, &k, 1);
  }
  if (EDWARDS_COMPLETE) normalize_each(call, sums, call->count);
  for (size_t i = 0; i < call->count; i++) {
    if (out[i].status == STATUS_OK && !commitment_holds_vartime(call, &sums[i], in[i].signature, zip215))
      out[i].status = STATUS_BAD_SIGNATURE;
  }
}

static void edwards_verify(call *call, const edwards_verify_input *in, edwards_verify_output *out) {
  const int zip215 = SCHEMES_25519 && (call->flags & FLAG_ZIP215);
  if (has_key_table(call)) {
    verify_by_table_vartime(call, in, out, zip215);
    return;
  }
  encoded_point *encoded = TAKE(&call->memory, encoded_point, 2 * call->count);
  for (size_t i = 0; i < call->count; i++) {
    encoded[2 * i] = (encoded_point){in[i].signature, NULL};
    encoded[2 * i + 1] = PUBLIC_KEY_IN(&in[i]);
  }
  extended *points = open_each_vartime(call, encoded, 2 * call->count, zip215);

  /* The well-formed signatures move to the front. */
  equation *equations = TAKE(&call->memory, equation, call->count);
  size_t count = 0;
  for (size_t i = 0; i < call->count; i++) {
    extended *r = &points[2 * i], *a = r + 1;
    equation *e = &equations[count];
    const int key_is_good = zip215 ? point_is_decoded(a) : is_public_key_vartime(a);
    if (!key_is_good || !point_is_decoded(r) ||
        !scalar_from_bytes(&e->s, in[i].signature + ENCODED_BYTES, ENCODED_BYTES)) {
      out[i].status = STATUS_BAD_SIGNATURE;
      continue;
    }
    message m;
    message_open(call, &m, in[i].message, i);
    challenge(call, &e->k, EDDSA, in[i].signature, in[i].public_key, &m, i);
    e->item = i;
    if (!EDWARDS_COMPLETE) {
      clear_cofactor(r);
      clear_cofactor(a);
      times_cofactor(&e->s, &e->s);
    }
    if (count < i) copy_bytes(&points[2 * count], r, 2 * sizeof(extended));
    count++;
  }

  if (count >= LEAST_SIGNATURES_TO_COMBINE && all_hold_vartime(call, equations, points, count)) return;
  for (size_t i = 0; i < count; i++) {
    if (!holds_vartime(call, &equations[i], &points[2 * i])) out[equations[i].item].status = STATUS_BAD_SIGNATURE;
  }
}
