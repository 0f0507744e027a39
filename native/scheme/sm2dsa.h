/* SM2 signatures (GB/T 32918.2). The request's context is the signer's id, and a signature is r and then s. */
#pragma once

#include "scheme/ecdsa.h"
#include "scheme/shared/signers.h"

#define SM3_BYTES 32

static NEVER_INLINE void hash_coordinate(call *call, hash *h, const number *value) {
  uint8_t bytes[sizeof(number)];
  number_write(bytes, call->curve->field_bytes, value, 0);
  hash_add(h, bytes, call->curve->field_bytes);
}

/* The part of Z's hash that all the items share: the id's length in bits, the id, and the curve. */
static NEVER_INLINE void identity_begin(call *call, hash *h) {
  const curve *c = call->curve->descriptor;
  const uint32_t bits = 8 * call->context_length;
  if (bits > UINT16_MAX) call->outcome = OUTCOME_MALFORMED;
  hash_begin(h, &SM3);
  hash_add(h, (uint8_t[]){(uint8_t)(bits >> 8), (uint8_t)bits}, 2);
  hash_add(h, call->context, call->context_length);
  const number *constants[] = {&c->a, &c->b, &c->x, &c->y};
  for (size_t i = 0; i < COUNT_OF(constants); i++) hash_coordinate(call, h, constants[i]);
}

/* Begins the hash of Z and the message. */
static NEVER_INLINE void message_begin(call *call, hash *h, const hash *identity, const projective *key) {
  uint8_t z[SM3_BYTES];
  *h = *identity;
  for (unsigned k = 0; k < AFFINE; k++) hash_coordinate(call, h, &key->at[k]);
  hash_end(h, z);
  hash_begin(h, &SM3);
  hash_add(h, z, sizeof z);
}

/* e mod n. With the flag `digest`, the message is e. */
static NEVER_INLINE void message_read(call *call, number *e, const hash *identity, const projective *key,
                                      const uint8_t *field, size_t item) {
  uint8_t digest[SM3_BYTES];
  if (has_flag(call, FLAG_DIGEST)) {
    digest_field(call, digest, sizeof digest, &SM3, field, item);
  } else {
    hash h;
    message_begin(call, &h, identity, key);
    hash_field(call, &h, NULL, field, item);
    hash_end(&h, digest);
  }
  number_read(e, digest, sizeof digest);
  number_reduce_once(e, order_of(call));
}

/* RFC 6979's generator on HMAC-SM3, with a label after the randomness. */
static inline void sm2_nonce(call *call, number *nonce, const number *secret, const number *e,
                             const sm2_sign_input *in) {
  static const uint8_t label[] = "curvelanes SM2 signature nonce";
  uint8_t entropy[MOST_ENTROPY_BYTES] = {0};
  copy_bytes(entropy, in->random, sizeof in->random);
  copy_bytes(entropy + sizeof in->random, label, sizeof label - 1);
  nonce_derive(call, nonce, secret, e, entropy, sizeof in->random + sizeof label - 1, in->skipped[0]);
}

static void sm2_sign(call *call, const sm2_sign_input *in, sm2_sign_output *out) {
  _Static_assert(offsetof(sm2_sign_input, prepared) == offsetof(signer_fields, prepared), "see signers.h");
  number *secrets = TAKE(&call->memory, number, 4 * call->count), *successors = secrets + call->count;
  number *digests = successors + call->count, *nonces = digests + call->count;
  const projective *keys = signers_read(call, secrets, in, sizeof *in, call->count);
  hash identity;
  identity_begin(call, &identity);
  for (size_t i = 0; i < call->count; i++) {
    message_read(call, &digests[i], &identity, &keys[i], in[i].message, i);
    sm2_nonce(call, &nonces[i], &secrets[i], &digests[i], &in[i]);
    scalar_add(call, &successors[i], &secrets[i], &NUMBER_ONE);
  }
  projective *commitments = base_multiply_each(call, nonces, call->count);
  const number *inverses = normalize_and_invert_each(call, commitments, successors, call->count);

  for (size_t i = 0; i < call->count; i++) {
    /* s = (k - rd)/(1 + d) = (k + r)/(1 + d) - r. */
    number r, sum, s;
    reduce_commitment(call, &commitments[i]);
    scalar_add(call, &r, &commitments[i].x, &digests[i]);
    scalar_add(call, &sum, &nonces[i], &r);
    s = r;
    scalar_negate_if(call, &s, ~(uint64_t)0);
    const uint64_t cancels = number_zero_mask(&sum);
    scalar_times_factor(call, &sum, &sum, &inverses[i]);
    scalar_add(call, &s, &s, &sum);

    const uint64_t bad_key = number_zero_mask(&secrets[i]) | number_zero_mask(&successors[i]);
    const uint64_t failed =
        bad_key | number_zero_mask(&nonces[i]) | number_zero_mask(&r) | cancels | number_zero_mask(&s);
    scalar_write(call, out[i].signature, &r, failed);
    scalar_write(call, out[i].signature + scalar_bytes(call), &s, failed);
    secret_key_refuse_if(&out[i].status, bad_key);
    declassify(&out[i].status, failed & ~bad_key, RETRY, "a rejected nonce says nothing of the next one");
  }
}

static NEVER_INLINE void challenge_give(call *call, const projective *key, const uint8_t *field, uint8_t *state,
                                        uint8_t *absorbed) {
  hash identity, h;
  identity_begin(call, &identity);
  message_begin(call, &h, &identity, key);
  hash_suspend(call, &h, field, state, absorbed);
}

static void sm2_signer_challenge(call *call, const sm2_signer_challenge_input *in, sm2_signer_challenge_output *out) {
  number secret;
  challenge_give(call, signers_read(call, &secret, in, sizeof *in, 1), in->message, out->state, out->absorbed);
}

static void sm2_challenge(call *call, const sm2_challenge_input *in, sm2_challenge_output *out) {
  challenge_give(call, decode_each_vartime(call, KEYS_IN(in), 1), in->message, out->state, out->absorbed);
}

/* The x of [s]G + [r + s]P is r - e, mod n. */
static void sm2_verify(call *call, const sm2_verify_input *in, sm2_verify_output *out) {
  equations q = equations_begin(call, decode_each_vartime(call, KEYS_IN(in), call->count));
  number *wanted = TAKE(&call->memory, number, call->count), r;
  hash identity;
  identity_begin(call, &identity);
  for (size_t i = 0; i < call->count; i++) {
    refuse(&out[i].status, BAD_SIGNATURE);
    signature_read(call, &r, &q.u[i], in[i].signature); /* If either is out of range, their sum is zero. */
    scalar_add(call, &q.v[i], &r, &q.u[i]);
    if (number_zero_mask(&q.v[i])) q.points[i].z = NUMBER_ZERO;
    if (!point_is_decoded(&q.points[i])) continue;
    message_read(call, &wanted[i], &identity, &q.points[i], in[i].message, i);
    scalar_negate_if(call, &wanted[i], ~(uint64_t)0);
    scalar_add(call, &wanted[i], &wanted[i], &r);
  }
  if (!equations_drop_refused(call, &q)) return;
  const projective *sums = double_multiply_each_vartime(call, &q);
  for (size_t i = 0; i < q.count; i++) {
    if (!is_identity_vartime(&sums[i]) && commitment_matches_vartime(call, &sums[i], wanted[q.items[i]]))
      accept(&out[q.items[i]].status);
  }
}
