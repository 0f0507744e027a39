/* ECDSA (SEC 1, section 4.1). A signature crosses the ABI as r and s, after its recovery id if the flag says so. */
#pragma once

#include "scheme/weierstrass/encoding.h"
#include "scheme/weierstrass/nonce.h"

/* x <- x mod r. Returns the recovery id, 2 floor(x/r) + the parity of y. By Hasse's bound the quotient is at most h. */
static NEVER_INLINE uint64_t reduce_commitment(const session *s, projective *affine) {
  uint64_t id = affine->y.word[0] & 1;
  for (uint64_t i = 0; i < s->curve->cofactor; i++) {
    id += 2 & ~number_less_mask(&affine->x, &s->curve->r.value);
    number_reduce_once(&affine->x, &s->curve->r.value);
  }
  return id;
}

static NEVER_INLINE uint64_t high_mask(const session *s, const number *scalar) {
  number opposite;
  number_subtract(&opposite, &s->curve->r.value, scalar);
  return number_less_mask(&opposite, scalar);
}

static void ecdsa_sign(const session *s, const ecdsa_sign_input *in, ecdsa_sign_output *out) {
  number *secrets = TAKE_FOR(s, number, s->count), *digests = TAKE_FOR(s, number, s->count);
  number *nonces = TAKE_FOR(s, number, s->count);
  for (size_t i = 0; i < s->count; i++) {
    digest_read(s, &digests[i], in[i].message, i);
    nonzero_scalar_read(s, &secrets[i], in[i].secret_key);
    nonce_derive(s, &nonces[i], &secrets[i], &digests[i], in[i].entropy, in[i].entropy_bytes[0], in[i].skipped[0]);
  }
  projective *commitments = base_multiply_each(s, nonces, s->count);
  normalize_each(s, commitments, s->count);
  const number *inverses = modular_inverse_factors(&s->call->memory, nonces, s->count, &s->r);

  for (size_t i = 0; i < s->count; i++) {
    const uint64_t id = reduce_commitment(s, &commitments[i]);
    const number *r = &commitments[i].x;
    number response;
    modular_multiply(&response, r, &secrets[i], &s->r);
    modular_add(&response, &response, &digests[i], &s->r);
    modular_product(&response, &response, &inverses[i], &s->r);
    const uint64_t flip = has_flag(s, FLAG_LOW_S) ? high_mask(s, &response) : 0;
    modular_negate_if(&response, flip, &s->r);

    /* With no nonce, r and s are both zero. */
    const uint64_t bad_key = number_zero_mask(&secrets[i]);
    const uint64_t failed = bad_key | number_zero_mask(r) | number_zero_mask(&response);
    uint8_t *bytes = out[i].signature;
    if (has_flag(s, FLAG_RECOVERED)) *bytes++ = (uint8_t)((id ^ (flip & 1)) & ~failed);
    number_write(bytes, s->scalar_bytes, r, failed);
    number_write(bytes + s->scalar_bytes, s->scalar_bytes, &response, failed);
    out[i].status = secret_key_status(bad_key) | declassify_status(failed & ~bad_key, STATUS_RETRY,
                                                                   "rejected candidates say nothing of the next one");
  }
}

/* Returns whether both are in range. If not, they are read as zero. */
static NEVER_INLINE int signature_read(const session *s, number *r, number *response, const uint8_t *bytes) {
  const uint64_t bad = nonzero_scalar_read(s, r, bytes) | nonzero_scalar_read(s, response, bytes + s->scalar_bytes);
  if (!bad && !(has_flag(s, FLAG_LOW_S) && high_mask(s, response))) return 1;
  *r = *response = NUMBER_ZERO;
  return 0;
}

/* x <- x + r. Returns whether that is below p. */
static NEVER_INLINE int next_lift_vartime(const session *s, number *x) {
  return !number_add(x, x, &s->curve->r.value) && number_less_mask(x, &s->curve->p.value);
}

/* Whether X/Z mod r is `x`, with no inversion. */
static inline int commitment_matches_vartime(const session *s, const projective *point, number x) {
  if (!number_less_mask(&x, &s->curve->p.value)) return 0;
  for (uint64_t i = 0; i <= s->curve->cofactor; i++) {
    number scaled;
    modular_multiply(&scaled, &x, &point->z, &s->p);
    if (number_equal_mask(&scaled, &point->x)) return 1;
    if (!next_lift_vartime(s, &x)) break;
  }
  return 0;
}

/* The items of a batch that are still in question, as [u/d]G + [v/d]P. */
typedef struct {
  projective *points;
  number *u, *v, *d;
  uint16_t *items;
  size_t count;
} equations;

static NEVER_INLINE equations equations_open(const session *s) {
  equations e = {.points = TAKE_FOR(s, projective, s->count), .items = TAKE_FOR(s, uint16_t, s->count)};
  e.u = TAKE_FOR(s, number, 3 * s->count);
  e.v = e.u + s->count;
  e.d = e.v + s->count;
  return e;
}

/* Drops the items whose point is refused, and evaluates the others. Returns null if there are none. */
static NEVER_INLINE projective *equations_solve_vartime(const session *s, equations *e, int with_table) {
  open_each_vartime(s, e->points, s->count);
  for (size_t i = 0; i < s->count; i++) {
    if (!point_is_open(&e->points[i])) continue;
    const size_t to = e->count++;
    e->items[to] = (uint16_t)i;
    e->points[to] = e->points[i], e->u[to] = e->u[i], e->v[to] = e->v[i], e->d[to] = e->d[i];
  }
  if (e->count == 0) return NULL;
  const number *inverses = modular_inverse_factors(&s->call->memory, e->d, e->count, &s->r);
  for (size_t i = 0; i < e->count; i++) {
    modular_product(&e->u[i], &e->u[i], &inverses[i], &s->r);
    modular_product(&e->v[i], &e->v[i], &inverses[i], &s->r);
  }
  return double_multiply_each_vartime(s, e->u, e->points, e->v, e->count, with_table);
}

/* R = [e/s]G + [r/s]Q. */
static void ecdsa_verify(const session *s, const ecdsa_verify_input *in, ecdsa_verify_output *out) {
  const int has_id = has_flag(s, FLAG_RECOVERED);
  equations e = equations_open(s);
  for (size_t i = 0; i < s->count; i++) {
    out[i].status = STATUS_BAD_SIGNATURE;
    open_begin(s, &e.points[i], in[i].public_key, in[i].form[0]);
    if (signature_read(s, &e.v[i], &e.d[i], in[i].signature + has_id)) digest_read(s, &e.u[i], in[i].message, i);
    else e.points[i].z = NUMBER_ZERO;
  }
  projective *commitments = equations_solve_vartime(s, &e, has_key_table(s));
  if (commitments && has_id) normalize_each(s, commitments, e.count);
  for (size_t i = 0; i < e.count; i++) {
    const uint8_t *signature = in[e.items[i]].signature;
    projective *point = &commitments[i];
    number r;
    scalar_read(s, &r, signature + has_id);
    if (number_zero_mask(&point->z)) continue;
    if (has_id ? reduce_commitment(s, point) == signature[0] && number_equal_mask(&point->x, &r)
               : commitment_matches_vartime(s, point, r))
      out[e.items[i]].status = STATUS_OK;
  }
}

/* Q = [-e/r]G + [s/r]R, where the id says which R has this r. */
static void ecdsa_recover(const session *s, const ecdsa_recover_input *in, ecdsa_recover_output *out) {
  equations e = equations_open(s);
  for (size_t i = 0; i < s->count; i++) {
    const uint8_t id = in[i].signature[0];
    out[i].status = STATUS_BAD_SIGNATURE;
    int valid = signature_read(s, &e.d[i], &e.v[i], in[i].signature + 1);
    e.points[i] = (projective){.x = e.d[i]};
    for (unsigned j = 0; valid && j < id / 2; j++) valid = next_lift_vartime(s, &e.points[i].x);
    if (!valid) continue;
    e.points[i].z.word[0] = NEEDS_EVEN_Y + (id & 1);
    digest_read(s, &e.u[i], in[i].message, i);
    modular_negate_if(&e.u[i], ~(uint64_t)0, &s->r);
  }
  projective *keys = equations_solve_vartime(s, &e, 0);
  if (keys) normalize_each(s, keys, e.count);
  for (size_t i = 0; i < e.count; i++) {
    if (number_zero_mask(&keys[i].z)) continue;
    point_write(s, out[e.items[i]].public_key, &keys[i], 0);
    out[e.items[i]].status = STATUS_OK;
  }
}
