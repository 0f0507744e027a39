/* Schnorr signatures on secp256k1 (BIP 340). */
#pragma once

#include "call/message.h"
#include "scheme/shared/combined.h"
#include "scheme/shared/signers.h"

#define SCHNORR_BYTES 32
_Static_assert(sizeof(number) == SCHNORR_BYTES, "keys, scalars and digests are all one number");

static NEVER_INLINE void tagged_begin(call *call, hash *h, const char *tag, size_t length) {
  uint8_t digest[SHA256_BYTES];
  hash_begin(h, hash_named(call, HASH_SHA256));
  hash_add(h, (const uint8_t *)tag, length);
  hash_end(h, digest);
  hash_begin(h, h->kind);
  for (unsigned i = 0; i < 2; i++) hash_add(h, digest, sizeof digest);
}

#define TAGGED_BEGIN(call, h, name) tagged_begin(call, h, "BIP0340/" name, sizeof "BIP0340/" name - 1)

/* The nonce and the challenge both hash something, the signer's key and then the message. */
static NEVER_INLINE void hash_resume(hash *h, const hash *tagged, const uint8_t *first, const uint8_t *key) {
  *h = *tagged;
  hash_add(h, first, SCHNORR_BYTES);
  hash_add(h, key, SCHNORR_BYTES);
}

static inline void scalar_from_digest(call *call, number *out, const uint8_t *digest) {
  number_read(out, digest, SHA256_BYTES);
  number_reduce_once(out, order_of(call));
}

static NEVER_INLINE void hash_end_as_scalar(call *call, hash *h, number *out) {
  uint8_t digest[SHA256_BYTES];
  hash_end(h, digest);
  scalar_from_digest(call, out, digest);
}

typedef struct {
  number secret; /* of the point with an even y; zero for a bad key */
  uint8_t key[SCHNORR_BYTES], masked[SCHNORR_BYTES];
} signer;

static inline signer *even_signers_read(call *call, const schnorr_sign_input *in) {
  signer *signers = TAKE(&call->memory, signer, call->count);
  number *secrets = TAKE(&call->memory, number, call->count);
  const projective *keys = signers_read(call, secrets, in, sizeof *in, call->count);
  hash tagged, h;
  TAGGED_BEGIN(call, &tagged, "aux");
  for (size_t i = 0; i < call->count; i++) {
    signer *one = &signers[i];
    number_write(one->key, SCHNORR_BYTES, &keys[i].x, 0);
    one->secret = secrets[i];
    scalar_negate_if(call, &one->secret, mask_from_bit(keys[i].y.word[0] & 1));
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
static void schnorr_sign(call *call, const schnorr_sign_input *in, schnorr_sign_output *out) {
  _Static_assert(offsetof(schnorr_sign_input, prepared) == offsetof(signer_fields, prepared), "see signers.h");
  const signer *signers = even_signers_read(call, in);
  number *nonces = TAKE(&call->memory, number, call->count);
  hash nonce_tag, challenge_tag, h, witness;
  TAGGED_BEGIN(call, &nonce_tag, "nonce");
  TAGGED_BEGIN(call, &challenge_tag, "challenge");
  for (size_t i = 0; i < call->count; i++) {
    hash_resume(&h, &nonce_tag, signers[i].masked, signers[i].key);
    hash_field(call, &h, NULL, in[i].message, i);
    hash_end_as_scalar(call, &h, &nonces[i]);
  }
  const projective *commitments = public_keys_each(call, nonces, call->count);

  for (size_t i = 0; i < call->count; i++) {
    const int streamed = is_streamed(in[i].message);
    number response, again = nonces[i];
    number_write(out[i].signature, SCHNORR_BYTES, &commitments[i].x, 0);
    hash_resume(&h, &challenge_tag, out[i].signature, signers[i].key);
    if (streamed) hash_resume(&witness, &nonce_tag, signers[i].masked, signers[i].key);
    hash_field(call, &h, &witness, in[i].message, i);
    hash_end_as_scalar(call, &h, &response);
    if (streamed) hash_end_as_scalar(call, &witness, &again);

    /* A nonce of zero needs a preimage of SHA-256, but it too would give away the key. */
    const uint64_t bad_key = number_zero_mask(&signers[i].secret);
    const uint64_t failed = bad_key | ~number_equal_mask(&again, &nonces[i]) | number_zero_mask(&again);
    scalar_negate_if(call, &nonces[i], mask_from_bit(commitments[i].y.word[0] & 1));
    scalar_multiply(call, &response, &response, &signers[i].secret);
    scalar_add(call, &response, &response, &nonces[i]);
    number_write(out[i].signature + SCHNORR_BYTES, SCHNORR_BYTES, &response, failed);
    secret_key_refuse_if(&out[i].status, bad_key);
    declassify(&out[i].status, failed & ~bad_key, MESSAGE_CHANGED, "the nonces differ only if the messages do");
  }
}

/* This is BIP 340's batch verification. It says whether every signature is valid. */
static inline int signatures_hold_vartime(call *call, const schnorr_verify_input *in, const equations *e) {
  const size_t mark = call->memory.used;
  projective *pairs = TAKE(&call->memory, projective, 2 * e->count + 1), *commitments = pairs + e->count;
  for (size_t i = 0; i < e->count; i++) decode_begin(call, &commitments[i], in[e->items[i]].signature, ENCODING_X_ONLY);
  decode_finish_vartime(call, commitments, e->count);
  int hold = 1;
  for (size_t i = 0; i < e->count; i++) {
    hold &= point_is_decoded(&commitments[i]);
    pairs[2 * i] = commitments[i];
    pairs[2 * i + 1] = e->points[i]; /* Any R that this overwrites has moved. */
  }
  hold = hold && all_hold_vartime(call, hash_named(call, HASH_SHA256), e, pairs);
  call->memory.used = mark;
  return hold;
}

#define X_OF_KEY(record) ((record)->public_key + ((record)->encoding[0] != ENCODING_X_ONLY))

static void schnorr_challenge(call *call, const schnorr_challenge_input *in, schnorr_challenge_output *out) {
  hash tagged, h;
  TAGGED_BEGIN(call, &tagged, "challenge");
  hash_resume(&h, &tagged, in->signature, X_OF_KEY(in));
  hash_suspend(call, &h, in->message, out->state, out->absorbed);
}

/* R = [s]G - [e]P must have this x and an even y. A prepared key has an even y already. */
static void schnorr_verify(call *call, const schnorr_verify_input *in, schnorr_verify_output *out) {
  _Static_assert(sizeof *out == sizeof(status), "combination_settles takes the outputs as statuses");
  equations e = equations_begin(call, decode_each_vartime(call, KEYS_IN(in), call->count));
  hash tagged, h;
  TAGGED_BEGIN(call, &tagged, "challenge");
  for (size_t i = 0; i < call->count; i++) {
    refuse(&out[i].status, BAD_SIGNATURE);
    if (scalar_read(call, &e.u[i], in[i].signature + SCHNORR_BYTES)) e.points[i].z = NUMBER_ZERO;
    if (!point_is_decoded(&e.points[i])) continue;
    if (has_flag(call, FLAG_DIGEST)) {
      uint8_t digest[SHA256_BYTES];
      digest_field(call, digest, sizeof digest, tagged.kind, in[i].message, i);
      scalar_from_digest(call, &e.v[i], digest);
    } else {
      hash_resume(&h, &tagged, in[i].signature, X_OF_KEY(&in[i]));
      hash_field(call, &h, NULL, in[i].message, i);
      hash_end_as_scalar(call, &h, &e.v[i]);
    }
  }
  if (!equations_drop_refused(call, &e)) return;
  if (is_worth_combining(call, &e) &&
      combination_settles(call, signatures_hold_vartime(call, in, &e), &e, &out->status))
    return;

  for (size_t i = 0; i < e.count; i++) scalar_negate_if(call, &e.v[i], ~(uint64_t)0);
  projective *commitments = double_multiply_each_vartime(call, &e);
  normalize_each_vartime(call, commitments, e.count);
  for (size_t i = 0; i < e.count; i++) {
    const projective *point = &commitments[i];
    number x;
    number_read(&x, in[e.items[i]].signature, SCHNORR_BYTES);
    if (!is_identity_vartime(point) && !(point->y.word[0] & 1) && number_equal_mask(&point->x, &x))
      accept(&out[e.items[i]].status);
  }
}
