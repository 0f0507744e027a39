/* What EdDSA and XEdDSA share: a key expanded to (a, prefix, A), and the signature (R, S) = ([n]B, n + H(R, A, M) a).
 */
#pragma once

#include "group/montgomery.h"
#include "scheme/shared/edwards_hash.h"

/* As the ABI lays it out. `signer` is A, encoded. */
typedef struct {
  uint8_t scalar[ENCODED_BYTES], prefix[ENCODED_BYTES], signer[ENCODED_BYTES];
} expanded_key;

typedef struct {
  const uint8_t *secret_key;
  expanded_key *key;
} expansion;

/* Fills in each key from its secret key. Returns the keys' points, with x and y affine. */
typedef extended *key_expander(call *call, const expansion *keys, size_t count);

typedef struct {
  const uint8_t *secret_key;
  const expanded_key *key; /* null if not prepared */
  const uint8_t *random;   /* XEdDSA's Z; null for EdDSA */
  const uint8_t *message;
  uint8_t *signature;
  status *status;
} signing;

#define XEDDSA_RANDOM_BYTES 64

static inline signature_scheme scheme_of(const signing *item) { return item->random ? XEDDSA : EDDSA; }

/* [k]B for each k below r, on the curve that the scheme signs on. */
static inline extended *scheme_base_multiply_each(call *call, signature_scheme scheme, const number *scalars,
                                                  size_t count) {
  extended *points = comb_multiply_each(call, scheme == XEDDSA ? MONTGOMERY_BASE : EDWARDS_BASE, scalars, count);
  for (size_t i = 0; scheme == XEDDSA && i < count; i++) move_to_signer(&points[i]);
  return points;
}

/* EdDSA: H(dom, prefix, M). XEdDSA: hash_1(dom, a, M, Z), whose padding is 2^b - 2 and whose prefix is a. */
static NEVER_INLINE void nonce_begin(call *call, hash *h, const signing *item) {
  hash_begin(h, &SCHEME_HASH);
  if (item->random) {
    uint8_t padding[ENCODED_BYTES];
    __builtin_memset(padding, 0xff, sizeof padding);
    padding[0] = 0xfe;
    hash_add(h, padding, sizeof padding);
  }
  hash_domain(call, h, scheme_of(item));
  hash_add(h, item->key->prefix, ENCODED_BYTES);
}

static NEVER_INLINE void nonce_end(call *call, hash *h, number *out, const signing *item) {
  if (item->random) hash_add(h, item->random, XEDDSA_RANDOM_BYTES);
  hash_end_as_scalar(call, h, out);
}

/*
 * A streamed message is read a second time here, and the host's memory may have changed: a pending read can write to
 * any buffer. One nonce under two challenges gives away the key, so the nonce is derived again from this reading.
 */
static inline void respond(call *call, const signing *item, message *m, size_t index, const number *nonce) {
  hash witness;
  if (is_streamed(m->field) && !has_flag(call, FLAG_PREHASH)) nonce_begin(call, m->witness = &witness, item);
  number s, again, a = number_from_bytes(item->key->scalar, FIELD_BYTES);
  challenge(call, &s, scheme_of(item), item->signature, item->key->signer, m, index);
  scalar_multiply(call, &s, &s, &a);
  scalar_add(call, &s, &s, nonce);
  if (m->witness) {
    nonce_end(call, &witness, &again, item);
    const uint64_t same = number_equal_mask(&again, nonce);
    number_select(&s, same, &s, &NUMBER_ZERO);
    declassify(item->status, ~same, MESSAGE_CHANGED, "the nonces differ only if the messages do");
  }
  number_encode(item->signature + ENCODED_BYTES, &s);
}

static NEVER_INLINE void sign_each(call *call, signing *items, key_expander *expand) {
  const size_t count = call->count;
  expansion *raw = TAKE(&call->memory, expansion, count);
  size_t raw_count = 0;
  for (size_t i = 0; i < count; i++) {
    if (items[i].key) continue;
    raw[raw_count] = (expansion){items[i].secret_key, TAKE(&call->memory, expanded_key, 1)};
    items[i].key = raw[raw_count++].key;
  }
  if (raw_count > 0) expand(call, raw, raw_count);

  message *messages = TAKE(&call->memory, message, count);
  number *nonces = TAKE(&call->memory, number, count);
  for (size_t i = 0; i < count; i++) {
    message_init(call, &messages[i], items[i].message, i);
    hash h;
    nonce_begin(call, &h, &items[i]);
    hash_message(call, &h, &messages[i], i);
    nonce_end(call, &h, &nonces[i], &items[i]);
  }
  extended *commitments = scheme_base_multiply_each(call, scheme_of(items), nonces, count);
  normalize_each(call, commitments, count);
  for (size_t i = 0; i < count; i++) {
    point_encode(call, items[i].signature, &commitments[i]);
    respond(call, &items[i], &messages[i], i, &nonces[i]);
  }
}
