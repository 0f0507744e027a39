/* ECDSA (SEC 1, section 4.1). A signature crosses the ABI as r and s, after its recovery id if the flag says so. */
#pragma once

#include "scheme/shared/equations.h"
#include "scheme/shared/rfc6979.h"

/* x <- x mod r. Returns the recovery id, 2 floor(x/r) + the parity of y. By Hasse's bound the quotient is at most h. */
static NEVER_INLINE uint64_t reduce_commitment(call *call, projective *affine) {
  uint64_t id = affine->y.word[0] & 1;
  for (uint64_t i = 0; i < call->curve->descriptor->cofactor; i++) {
    id += 2 & ~number_less_mask(&affine->x, order_of(call));
    number_reduce_once(&affine->x, order_of(call));
  }
  return id;
}

static NEVER_INLINE uint64_t high_mask(call *call, const number *scalar) {
  number opposite;
  number_subtract(&opposite, order_of(call), scalar);
  return number_less_mask(&opposite, scalar);
}

static void ecdsa_sign(call *call, const ecdsa_sign_input *in, ecdsa_sign_output *out) {
  number *secrets = TAKE(&call->memory, number, call->count), *digests = TAKE(&call->memory, number, call->count);
  number *nonces = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    digest_read(call, &digests[i], in[i].message, i);
    nonzero_scalar_read(call, &secrets[i], in[i].secret_key);
    nonce_derive(call, &nonces[i], &secrets[i], &digests[i], in[i].entropy, in[i].entropy_bytes[0], in[i].skipped[0]);
  }
  projective *commitments = base_multiply_each(call, nonces, call->count);
  const number *inverses = normalize_and_invert_each(call, commitments, nonces, call->count);

  for (size_t i = 0; i < call->count; i++) {
    const uint64_t id = reduce_commitment(call, &commitments[i]);
    const number *r = &commitments[i].x;
    number response;
    scalar_multiply(call, &response, r, &secrets[i]);
    scalar_add(call, &response, &response, &digests[i]);
    scalar_times_factor(call, &response, &response, &inverses[i]);
    const uint64_t flip = has_flag(call, FLAG_LOW_S) ? high_mask(call, &response) : 0;
    scalar_negate_if(call, &response, flip);

    /* With no nonce, r and s are both zero. */
    const uint64_t bad_key = number_zero_mask(&secrets[i]);
    const uint64_t failed = bad_key | number_zero_mask(r) | number_zero_mask(&response);
    uint8_t *bytes = out[i].signature;
    if (has_flag(call, FLAG_RECOVERED)) *bytes++ = (uint8_t)((id ^ (flip & 1)) & ~failed);
    scalar_write(call, bytes, r, failed);
    scalar_write(call, bytes + scalar_bytes(call), &response, failed);
    secret_key_refuse_if(&out[i].status, bad_key);
    declassify(&out[i].status, failed & ~bad_key, RETRY, "rejected candidates say nothing of the next one");
  }
}

/* Returns whether both are in range. If not, they are read as zero. */
static NEVER_INLINE int signature_read(call *call, number *r, number *response, const uint8_t *bytes) {
  const uint64_t bad =
      nonzero_scalar_read(call, r, bytes) | nonzero_scalar_read(call, response, bytes + scalar_bytes(call));
  if (!bad && !(has_flag(call, FLAG_LOW_S) && high_mask(call, response))) return 1;
  *r = *response = NUMBER_ZERO;
  return 0;
}

/* x <- x + r. Returns whether that is below p. */
static NEVER_INLINE int next_lift_vartime(call *call, number *x) {
  return !number_add(x, x, order_of(call)) && number_less_mask(x, prime_of(call));
}

/* Whether X/Z mod r is `x`, with no inversion. */
static inline int commitment_matches_vartime(call *call, const projective *point, number x) {
  if (!number_less_mask(&x, prime_of(call))) return 0;
  for (uint64_t i = 0; i <= call->curve->descriptor->cofactor; i++) {
    number scaled;
    modular_multiply(&scaled, &x, &point->z, &call->curve->p);
    if (number_equal_mask(&scaled, &point->x)) return 1;
    if (!next_lift_vartime(call, &x)) break;
  }
  return 0;
}

/* Gives [u/d]G + [v/d]P for the items that are not refused, or null if there are none. Every d is below r. */
static NEVER_INLINE projective *quotients_solve_vartime(call *call, equations *e, const number *d) {
  if (!equations_drop_refused(call, e)) return NULL;
  const number *inverses = scalar_inverse_factors_vartime(call, d, call->count);
  for (size_t i = 0; i < e->count; i++) {
    scalar_times_factor(call, &e->u[i], &e->u[i], &inverses[e->items[i]]);
    scalar_times_factor(call, &e->v[i], &e->v[i], &inverses[e->items[i]]);
  }
  return double_multiply_each_vartime(call, e);
}

/* R = [e/s]G + [r/s]Q. */
static void ecdsa_verify(call *call, const ecdsa_verify_input *in, ecdsa_verify_output *out) {
  const int has_id = has_flag(call, FLAG_RECOVERED);
  equations e = equations_begin(call, decode_each_vartime(call, KEYS_IN(in), call->count));
  number *d = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    refuse(&out[i].status, BAD_SIGNATURE);
    if (signature_read(call, &e.v[i], &d[i], in[i].signature + has_id)) digest_read(call, &e.u[i], in[i].message, i);
    else e.points[i].z = NUMBER_ZERO;
  }
  projective *commitments = quotients_solve_vartime(call, &e, d);
  if (commitments && has_id) normalize_each_vartime(call, commitments, e.count);
  for (size_t i = 0; i < e.count; i++) {
    const uint8_t *signature = in[e.items[i]].signature;
    projective *point = &commitments[i];
    number r;
    scalar_read(call, &r, signature + has_id);
    if (is_identity_vartime(point)) continue;
    if (has_id ? reduce_commitment(call, point) == signature[0] && number_equal_mask(&point->x, &r)
               : commitment_matches_vartime(call, point, r))
      accept(&out[e.items[i]].status);
  }
}

/* Q = [-e/r]G + [s/r]R, where the id says which R has this r. */
static void ecdsa_recover(call *call, const ecdsa_recover_input *in, ecdsa_recover_output *out) {
  equations e = equations_begin(call, TAKE(&call->memory, projective, call->count));
  number *d = TAKE(&call->memory, number, call->count);
  for (size_t i = 0; i < call->count; i++) {
    const uint8_t id = in[i].signature[0];
    refuse(&out[i].status, BAD_SIGNATURE);
    int valid = signature_read(call, &d[i], &e.v[i], in[i].signature + 1);
    e.points[i] = (projective){.x = d[i]};
    for (unsigned j = 0; valid && j < id / 2; j++) valid = next_lift_vartime(call, &e.points[i].x);
    if (!valid) continue;
    e.points[i].z.word[0] = NEEDS_EVEN_Y + (id & 1);
    digest_read(call, &e.u[i], in[i].message, i);
    scalar_negate_if(call, &e.u[i], ~(uint64_t)0);
  }
  decode_finish_vartime(call, e.points, call->count);
  projective *keys = quotients_solve_vartime(call, &e, d);
  if (keys) normalize_each_vartime(call, keys, e.count);
  for (size_t i = 0; i < e.count; i++) {
    if (is_identity_vartime(&keys[i])) continue;
    point_encode(call, out[e.items[i]].public_key, &keys[i]);
    accept(&out[e.items[i]].status);
  }
}
