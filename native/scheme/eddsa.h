/*
 * EdDSA (RFC 8032). A signature is valid when E = [S]B - R - [k]A has small order.
 *
 * Multiplying by the cofactor makes E an element of a group of prime order, and both shortcuts rest on that: a
 * multiple of E by a non-zero scalar is small exactly when E is, and scalars may be reduced mod r. Where the addition
 * law is not complete, R, A and S are multiplied by the cofactor first, and every addition stays in that group.
 *
 * Ed25519 also has a cofactorless verdict: E is the identity, and R is not small. A random combination can lose a part
 * of small order, so those signatures are never combined. Their fraction k = +-u/v holds mod 8r, the order of the whole
 * curve, so [v][k]A = +-[u]A for any A. And v is odd and below r, so it is prime to 8r, and only the identity has
 * [v]E = 0. B has order r, so vS may still be reduced. R's encoding is canonical, so equal points have equal bytes.
 */
#pragma once

#include "field/half_size.h"
#include "group/edwards/key_table.h"
#include "scheme/edwards_key.h"
#include "scheme/shared/batch_weights.h"

/* Fewer signatures than this are cheaper one by one. */
#define LEAST_SIGNATURES_TO_COMBINE (LEAST_TERMS_FOR_BUCKETS / 2)

static void eddsa_sign(call *call, const eddsa_sign_input *in, eddsa_sign_output *out) {
  signing *items = TAKE(&call->memory, signing, call->count);
  for (size_t i = 0; i < call->count; i++) {
    const expanded_key *key = in[i].prepared[0] ? (const expanded_key *)in[i].expanded : NULL;
    items[i] = (signing){in[i].secret_key, key, NULL, in[i].message, out[i].signature, &out[i].status};
  }
  sign_each(call, items, eddsa_expand);
}

static inline int is_cofactorless(const call *call) { return SCHEMES_25519 && has_flag(call, FLAG_COFACTORLESS); }

static inline int is_small_vartime(extended *p) {
  if (EDWARDS_COMPLETE) clear_cofactor(p);
  return is_identity_vartime(p);
}

#if HAS_ENDOMORPHISMS
/* Tests -E = [-S]B + [k]A + R. The endomorphisms have already quartered the doublings. */
static NEVER_INLINE int holds_vartime(call *call, const number *s, const number *k, const extended r_and_a[2]) {
  number base_scalar = *s;
  extended sum;
  scalar_negate_if(call, &base_scalar, ~(uint64_t)0);
  short_sum_vartime(call, &sum, &r_and_a[1], k, 1, EDWARDS_BASE, &base_scalar);
  point_accumulate(&sum, 0, &r_and_a[0]);
  return is_small_vartime(&sum);
}
#else
/* With k = +-u/v, tests -[v]E = [-vS]B + [v]R +- [u]A, which needs half the doublings. */
static NEVER_INLINE int holds_vartime(call *call, const number *s, const number *k, const extended r_and_a[2]) {
  number scalars[2], base_scalar;
  extended points[2] = {r_and_a[0], r_and_a[1]}, sum;
  const int exact = is_cofactorless(call);
  if (scalar_to_fraction_vartime(&scalars[1], &scalars[0], k, exact ? 1 << COFACTOR_BITS : 1))
    point_negate_if(&points[1], ~(uint64_t)0);
  scalar_multiply(call, &base_scalar, &scalars[0], s);
  scalar_negate_if(call, &base_scalar, ~(uint64_t)0);
  short_sum_vartime(call, &sum, points, scalars, 2, EDWARDS_BASE, &base_scalar);
  return exact ? is_identity_vartime(&sum) && !has_small_order_vartime(&r_and_a[0]) : is_small_vartime(&sum);
}
#endif

/* Tests the sum of -[z]E over all signatures. Their R and A alternate in `points`, which has room for one more. */
static NEVER_INLINE int all_hold_vartime(call *call, const number *s, const number *k, extended *points, size_t count) {
  number *scalars = TAKE(&call->memory, number, 2 * count + 1);
  scalars[2 * count] = batch_weights_vartime(call, &SCHEME_HASH, s, k, count, scalars, scalars + 1, 2);
  points[2 * count] = BASE_POINTS[EDWARDS_BASE];
  if (!EDWARDS_COMPLETE) make_affine_public(call, points, 2 * count);
  extended sum;
  sum_vartime(call, &sum, points, scalars, 2 * count + 1);
  return is_small_vartime(&sum);
}

/* Where the law is not complete, the table is of [h]A. */
static int edwards_table_fill(call *call, key_table *table, const void *fields) {
  extended *key = decode_each_vartime(call, &PUBLIC_KEY_IN((const edwards_key_table_input *)fields), 1, 0);
  if (!is_public_key_vartime(key)) return 0;
  if (!EDWARDS_COMPLETE) clear_cofactor(key);
  return table_build(call, table, key);
}

static void edwards_key_table(call *call, const edwards_key_table_input *in MAYBE_UNUSED,
                              edwards_key_table_output *out) {
  wide_bytes_write(call, out->wide_bytes);
}

/* Gives the verdict on E, from [S]B - [k]A, affine if the law is complete. An honest R is that very point, and then
 * needs no square root. */
static inline int commitment_holds_vartime(call *call, extended *sum, const uint8_t *encoded_r, int zip215) {
  uint8_t encoded[ENCODED_BYTES];
  point_encode(encoded, sum);
  const int is_exact = EDWARDS_COMPLETE && same_bytes_vartime(encoded, encoded_r, ENCODED_BYTES);
  if (is_cofactorless(call)) return is_exact && !has_small_order_vartime(sum);
  if (is_exact) return 1;
  const size_t mark = call->memory.used;
  extended r = *decode_each_vartime(call, &(encoded_point){encoded_r, NULL}, 1, zip215);
  call->memory.used = mark;
  if (!point_is_decoded(&r)) return 0;
  if (!EDWARDS_COMPLETE) clear_cofactor(&r);
  else point_complete(sum);
  point_negate_if(&r, ~(uint64_t)0);
  point_accumulate(sum, 0, &r);
  return is_small_vartime(sum);
}

/* Only a good key has a table. */
static NEVER_INLINE void verify_by_table_vartime(call *call, const eddsa_verify_input *in, eddsa_verify_output *out,
                                                 int zip215) {
  extended *sums = TAKE(&call->memory, extended, call->count);
  for (size_t i = 0; i < call->count; i++) {
    number s, k;
    if (scalar_read(call, &s, in[i].signature + ENCODED_BYTES)) {
      refuse(&out[i].status, BAD_SIGNATURE);
      sums[i] = IDENTITY;
      continue;
    }
    challenge_to_verify(call, &k, EDDSA, in[i].signature, in[i].public_key, in[i].message, i);
    if (!EDWARDS_COMPLETE) times_cofactor(&s, &s);
    table_sum_vartime(call, &sums[i], call->tables[i], EDWARDS_BASE, &s, &k, 1);
  }
  if (EDWARDS_COMPLETE) normalize_each_vartime(call, sums, call->count);
  for (size_t i = 0; i < call->count; i++) {
    if (is_accepted_vartime(&out[i].status) && !commitment_holds_vartime(call, &sums[i], in[i].signature, zip215))
      refuse(&out[i].status, BAD_SIGNATURE);
  }
}

static void eddsa_verify(call *call, const eddsa_verify_input *in, eddsa_verify_output *out) {
  const int zip215 = SCHEMES_25519 && has_flag(call, FLAG_ZIP215);
  if (call->tables) {
    verify_by_table_vartime(call, in, out, zip215);
    return;
  }
  encoded_point *encoded = TAKE(&call->memory, encoded_point, 2 * call->count);
  for (size_t i = 0; i < call->count; i++) {
    encoded[2 * i] = (encoded_point){in[i].signature, NULL};
    encoded[2 * i + 1] = PUBLIC_KEY_IN(&in[i]);
  }
  extended *points = decode_each_vartime(call, encoded, 2 * call->count, zip215);

  /* The well-formed signatures move to the front. */
  number *s = TAKE(&call->memory, number, 2 * call->count), *k = s + call->count;
  uint16_t *items = TAKE(&call->memory, uint16_t, call->count);
  size_t count = 0;
  for (size_t i = 0; i < call->count; i++) {
    extended *r = &points[2 * i], *a = r + 1;
    const int key_is_good = zip215 ? point_is_decoded(a) : is_public_key_vartime(a);
    if (!key_is_good || !point_is_decoded(r) || scalar_read(call, &s[count], in[i].signature + ENCODED_BYTES)) {
      refuse(&out[i].status, BAD_SIGNATURE);
      continue;
    }
    challenge_to_verify(call, &k[count], EDDSA, in[i].signature, in[i].public_key, in[i].message, i);
    items[count] = (uint16_t)i;
    if (!EDWARDS_COMPLETE) {
      clear_cofactor(r);
      clear_cofactor(a);
      times_cofactor(&s[count], &s[count]);
    }
    if (count < i) copy_bytes(&points[2 * count], r, 2 * sizeof(extended));
    count++;
  }

  const int combines = count >= LEAST_SIGNATURES_TO_COMBINE && !has_flag(call, FLAG_APART) && !is_cofactorless(call);
  if (combines && all_hold_vartime(call, s, k, points, count)) return;
  for (size_t i = 0; i < count; i++) {
    if (combines && has_flag(call, FLAG_TOGETHER)) refuse(&out[items[i]].status, RETRY);
    else if (!holds_vartime(call, &s[i], &k[i], &points[2 * i])) refuse(&out[items[i]].status, BAD_SIGNATURE);
  }
}

static void eddsa_challenge(call *call, const eddsa_challenge_input *in, eddsa_challenge_output *out) {
  hash h;
  challenge_begin(call, &h, EDDSA, in->signature, in->public_key);
  hash_suspend(call, &h, in->message, out->state, out->absorbed);
}
