/* Schnorr signatures on secp256k1 (BIP 340). */
#pragma once

#include "scheme/weierstrass/digest.h"
#include "scheme/weierstrass/encoding.h"
#include "scheme/weierstrass/sums.h"

#define SCHNORR_BYTES 32
_Static_assert(sizeof(number) == SCHNORR_BYTES, "keys, scalars and digests are all one number");

static NEVER_INLINE void tagged_begin(const session *s, hash *h, const char *tag, size_t length) {
  uint8_t digest[SHA256_BYTES];
  hash_begin(h, narrow_sha2(s, 0));
  hash_add(h, (const uint8_t *)tag, length);
  hash_end(h, digest);
  hash_begin(h, h->kind);
  for (unsigned i = 0; i < 2; i++) hash_add(h, digest, sizeof digest);
}

#define TAGGED_BEGIN(s, h, name) tagged_begin(s, h, "BIP0340/" name, sizeof "BIP0340/" name - 1)

/* The nonce and the challenge both hash something, the signer's key and then the message. */
static NEVER_INLINE void hash_resume(hash *h, const hash *tagged, const uint8_t *first, const uint8_t *key) {
  *h = *tagged;
  hash_add(h, first, SCHNORR_BYTES);
  hash_add(h, key, SCHNORR_BYTES);
}

static NEVER_INLINE void hash_end_as_scalar(const session *s, hash *h, number *out) {
  uint8_t digest[SHA256_BYTES];
  hash_end(h, digest);
  number_read(out, digest, sizeof digest);
  number_reduce_once(out, &s->curve->r.value);
}

typedef struct {
  number secret; /* of the point with an even y; zero for a bad key */
  uint8_t key[SCHNORR_BYTES], masked[SCHNORR_BYTES];
} signer;

static inline signer *signers_open(const session *s, const schnorr_sign_input *in) {
  signer *signers = TAKE_FOR(s, signer, s->count);
  number *raw = TAKE_FOR(s, number, s->count);
  size_t raw_count = 0;
  for (size_t i = 0; i < s->count; i++) {
    nonzero_scalar_read(s, &signers[i].secret, in[i].secret_key);
    if (!in[i].prepared[0]) raw[raw_count++] = signers[i].secret;
  }
  projective *point = NULL;
  if (raw_count > 0) normalize_each(s, point = base_multiply_each(s, raw, raw_count), raw_count);

  hash tagged, h;
  TAGGED_BEGIN(s, &tagged, "aux");
  for (size_t i = 0; i < s->count; i++) {
    signer *one = &signers[i];
    uint64_t odd = in[i].expanded[2 * SCHNORR_BYTES] & 1;
    copy_bytes(one->key, in[i].expanded + 1, SCHNORR_BYTES);
    if (!in[i].prepared[0]) {
      number_write(one->key, SCHNORR_BYTES, &point->x, 0);
      odd = point++->y.word[0] & 1;
    }
    modular_negate_if(&one->secret, mask_from_bit(odd), &s->r);
    uint8_t pad[SHA256_BYTES];
    h = tagged;
    hash_add(&h, in[i].aux_rand, SCHNORR_BYTES);
    hash_end(&h, pad);
    number_write(one->masked, SCHNORR_BYTES, &one->secret, 0);
    for (unsigned j = 0; j < SCHNORR_BYTES; j++) one->masked[j] ^= pad[j];
  }
  return signers;
}

/* As in EdDSA, a streamed message is read twice, so the nonce is derived again from the second reading. */
static void schnorr_sign(const session *s, const schnorr_sign_input *in, schnorr_sign_output *out) {
  const signer *signers = signers_open(s, in);
  number *nonces = TAKE_FOR(s, number, s->count);
  hash nonce_tag, challenge_tag, h, witness;
  TAGGED_BEGIN(s, &nonce_tag, "nonce");
  TAGGED_BEGIN(s, &challenge_tag, "challenge");
  for (size_t i = 0; i < s->count; i++) {
    hash_resume(&h, &nonce_tag, signers[i].masked, signers[i].key);
    hash_field(s->call, &h, NULL, in[i].message, i);
    hash_end_as_scalar(s, &h, &nonces[i]);
  }
  projective *commitments = base_multiply_each(s, nonces, s->count);
  normalize_each(s, commitments, s->count);

  for (size_t i = 0; i < s->count; i++) {
    const int streamed = is_streamed(in[i].message);
    number response, again = nonces[i];
    number_write(out[i].signature, SCHNORR_BYTES, &commitments[i].x, 0);
    hash_resume(&h, &challenge_tag, out[i].signature, signers[i].key);
    if (streamed) hash_resume(&witness, &nonce_tag, signers[i].masked, signers[i].key);
    hash_field(s->call, &h, &witness, in[i].message, i);
    hash_end_as_scalar(s, &h, &response);
    if (streamed) hash_end_as_scalar(s, &witness, &again);

    /* A nonce of zero needs a preimage of SHA-256, but it too would give away the key. */
    const uint64_t bad_key = number_zero_mask(&signers[i].secret);
    const uint64_t failed = bad_key | ~number_equal_mask(&again, &nonces[i]) | number_zero_mask(&again);
    modular_negate_if(&nonces[i], mask_from_bit(commitments[i].y.word[0] & 1), &s->r);
    modular_multiply(&response, &response, &signers[i].secret, &s->r);
    modular_add(&response, &response, &nonces[i], &s->r);
    number_write(out[i].signature + SCHNORR_BYTES, SCHNORR_BYTES, &response, failed);
    out[i].status = secret_key_status(bad_key) | declassify_status(failed & ~bad_key, STATUS_MESSAGE_CHANGED,
                                                                   "the nonces differ only if the messages do");
  }
}

/* Fewer signatures than this are cheaper apart. */
#define LEAST_SIGNATURES_TO_COMBINE 32
#define WEIGHT_BYTES 16

/*
 * BIP 340's batch verification: the sum of [z](R - [s]G + [e]P) is the identity, for 128-bit weights z. If one term is
 * not, one value of its weight in 2^128 hides that. The weights are a hash of every s and e, and e is a hash of the
 * rest. `points` holds the keys, then each R, and has room for one more; `challenges` are negated.
 */
static NEVER_INLINE int all_hold_vartime(const session *s, projective *points, const number *responses,
                                         const number *challenges, size_t count) {
  struct {
    uint8_t digest[SHA256_BYTES];
    uint64_t counter;
  } seed;
  hash h;
  hash_begin(&h, narrow_sha2(s, 0));
  hash_add(&h, (const uint8_t *)responses, count * sizeof(number));
  hash_add(&h, (const uint8_t *)challenges, count * sizeof(number));
  hash_end(&h, seed.digest);

  number *scalars = TAKE_FOR(s, number, 2 * count + 1), base_scalar = NUMBER_ZERO, factor, term;
  uint8_t weights[SHA256_BYTES];
  for (size_t i = 0; i < count; i++) {
    if (i % 2 == 0) {
      seed.counter = i;
      hash_begin(&h, h.kind);
      hash_add(&h, (const uint8_t *)&seed, sizeof seed);
      hash_end(&h, weights);
    }
    scalars[count + i] = number_from_bytes(weights + i % 2 * WEIGHT_BYTES, WEIGHT_BYTES);
    modular_factor(&factor, &scalars[count + i], &s->r);
    modular_product(&scalars[i], &factor, &challenges[i], &s->r);
    modular_negate_if(&scalars[i], ~(uint64_t)0, &s->r);
    modular_product(&term, &factor, &responses[i], &s->r);
    modular_add(&base_scalar, &base_scalar, &term, &s->r);
  }
  modular_negate_if(&base_scalar, ~(uint64_t)0, &s->r);
  scalars[2 * count] = base_scalar;
  points[2 * count] = generator_of(s);
  projective sum;
  return try_buckets_vartime(s, &sum, points, scalars, 2 * count + 1) && number_zero_mask(&sum.z);
}

/* Returns 1, and gives the verdicts, if every signature is valid. */
static inline int try_combined_vartime(const session *s, const schnorr_verify_input *in, schnorr_verify_output *out,
                                       const uint16_t *items, projective *points, number *responses, number *challenges,
                                       size_t count) {
  const size_t mark = s->call->memory.used;
  projective *commitments = points + count;
  for (size_t i = 0; i < count; i++) open_begin(s, &commitments[i], in[items[i]].signature, FORM_X_ONLY);
  open_each_vartime(s, commitments, count);
  int hold = 1;
  for (size_t i = 0; i < count; i++) hold &= point_is_open(&commitments[i]);
  hold = hold && all_hold_vartime(s, points, responses, challenges, count);
  for (size_t i = 0; hold && i < count; i++) out[items[i]].status = STATUS_OK;
  s->call->memory.used = mark;
  return hold;
}

/* R = [s]G - [e]P must have this x and an even y. A prepared key has an even y already. */
static void schnorr_verify(const session *s, const schnorr_verify_input *in, schnorr_verify_output *out) {
  projective *keys = TAKE_FOR(s, projective, 2 * s->count + 1);
  number *responses = TAKE_FOR(s, number, s->count), *challenges = TAKE_FOR(s, number, s->count);
  uint16_t *items = TAKE_FOR(s, uint16_t, s->count);
  for (size_t i = 0; i < s->count; i++) open_begin(s, &keys[i], in[i].public_key, in[i].form[0]);
  open_each_vartime(s, keys, s->count);

  hash tagged, h;
  TAGGED_BEGIN(s, &tagged, "challenge");
  size_t count = 0;
  for (size_t i = 0; i < s->count; i++) {
    out[i].status = STATUS_BAD_SIGNATURE;
    if (!point_is_open(&keys[i]) || scalar_read(s, &responses[count], in[i].signature + SCHNORR_BYTES)) continue;
    hash_resume(&h, &tagged, in[i].signature, in[i].public_key + (in[i].form[0] != FORM_X_ONLY));
    hash_field(s->call, &h, NULL, in[i].message, i);
    hash_end_as_scalar(s, &h, &challenges[count]);
    modular_negate_if(&challenges[count], ~(uint64_t)0, &s->r);
    keys[count] = keys[i];
    items[count++] = (uint16_t)i;
  }
  if (count == 0) return;
  if (count >= LEAST_SIGNATURES_TO_COMBINE && !has_key_table(s) &&
      try_combined_vartime(s, in, out, items, keys, responses, challenges, count)) {
    s->call->engines |= BUCKETS_BIT;
    return;
  }

  projective *commitments = double_multiply_each_vartime(s, responses, keys, challenges, count, has_key_table(s));
  normalize_each(s, commitments, count);
  for (size_t i = 0; i < count; i++) {
    const projective *point = &commitments[i];
    number x;
    number_read(&x, in[items[i]].signature, SCHNORR_BYTES);
    if (!number_zero_mask(&point->z) && !(point->y.word[0] & 1) && number_equal_mask(&point->x, &x))
      out[items[i]].status = STATUS_OK;
  }
}
