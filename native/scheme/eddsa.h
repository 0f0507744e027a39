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

#include "scheme/edwards_key.h"
#include "scheme/shared/combined.h"

static void eddsa_sign(call *call, const eddsa_sign_input *in, eddsa_sign_output *out) {
  signing *items = TAKE(&call->memory, signing, call->count);
  for (size_t i = 0; i < call->count; i++) {
    const expanded_key *key = in[i].prepared[0] ? (const expanded_key *)in[i].expanded : NULL;
    items[i] = (signing){in[i].secret_key, key, NULL, in[i].message, out[i].signature, &out[i].status};
  }
  sign_each(call, items, eddsa_expand);
}

static inline int is_cofactorless(const call *call) { return SCHEMES_25519 && has_flag(call, FLAG_COFACTORLESS); }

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

/* Where the law is not complete, the table is of [h]A. */
static int edwards_table_fill(call *call, key_table *table, const void *fields) {
  _Static_assert(sizeof(edwards_key_table_input) == sizeof(key_fields), "the group reads the ABI's fields");
  extended *key = decode_each_vartime(call, fields, sizeof(key_fields), 1);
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
  point_encode(call, encoded, sum);
  const int is_exact = EDWARDS_COMPLETE && same_bytes_vartime(encoded, encoded_r, ENCODED_BYTES);
  if (is_cofactorless(call)) return is_exact && !has_small_order_vartime(sum);
  if (is_exact) return 1;
  const size_t mark = call->memory.used;
  extended r = *points_decode_vartime(call, &(encoded_point){encoded_r, NULL}, 1, zip215);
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
  _Static_assert(sizeof *out == sizeof(status), "combination_settles takes the outputs as statuses");
  const int zip215 = SCHEMES_25519 && has_flag(call, FLAG_ZIP215);
  if (call->tables) {
    verify_by_table_vartime(call, in, out, zip215);
    return;
  }
  encoded_point *encoded = TAKE(&call->memory, encoded_point, 2 * call->count);
  for (size_t i = 0; i < call->count; i++) {
    encoded[2 * i] = (encoded_point){in[i].signature, NULL};
    encoded[2 * i + 1] = (encoded_point){in[i].public_key, in[i].prepared[0] ? in[i].x : NULL};
  }
  extended *pairs = points_decode_vartime(call, encoded, 2 * call->count, zip215);

  /* An equation here has two points, so the well-formed signatures move to the front as they are read. */
  equations e = equations_begin(call, NULL);
  for (size_t i = 0; i < call->count; i++) {
    extended *r = &pairs[2 * i], *a = r + 1;
    number *s = &e.u[e.count];
    const int key_is_good = zip215 ? point_is_decoded(a) : is_public_key_vartime(a);
    if (!key_is_good || !point_is_decoded(r) || scalar_read(call, s, in[i].signature + ENCODED_BYTES)) {
      refuse(&out[i].status, BAD_SIGNATURE);
      continue;
    }
    challenge_to_verify(call, &e.v[e.count], EDDSA, in[i].signature, in[i].public_key, in[i].message, i);
    if (!EDWARDS_COMPLETE) {
      clear_cofactor(r);
      clear_cofactor(a);
      times_cofactor(s, s);
    }
    if (e.count < i) copy_bytes(&pairs[2 * e.count], r, 2 * sizeof(extended));
    e.items[e.count++] = (uint16_t)i;
  }

  const int combines = is_worth_combining(call, &e) && !is_cofactorless(call);
  if (combines && combination_settles(call, all_hold_vartime(call, &SCHEME_HASH, &e, pairs), &e, &out->status)) return;
  for (size_t i = 0; i < e.count; i++) {
    if (!holds_vartime(call, &e.u[i], &e.v[i], &pairs[2 * i])) refuse(&out[e.items[i]].status, BAD_SIGNATURE);
  }
}

static void eddsa_challenge(call *call, const eddsa_challenge_input *in, eddsa_challenge_output *out) {
  hash h;
  challenge_begin(call, &h, EDDSA, in->signature, in->public_key);
  hash_suspend(call, &h, in->message, out->state, out->absorbed);
}
