/* The curve that a call is on, and its numbers as big-endian bytes. */
#pragma once

#include "field/modular.h"
#include "scheme/weierstrass/family.h"

typedef struct {
  call *call;
  size_t count;
  const family *family;
  const curve *curve;
  int named;
  field p, r;
  size_t field_bytes, scalar_bytes;
} session;

static inline int modulus_is_sound(const modulus *m) {
  return (m->value.word[0] & 1) && m->bits == number_length_vartime(&m->value) && m->bits > 6 && m->bits <= FIELD_BITS;
}

/* Enough that every loop ends and stays in bounds. That it is a good curve is the caller's to check. */
static inline const curve *custom_curve(call *call) {
  if (call->context_length != sizeof(curve)) return NULL;
  curve *c = TAKE(&call->memory, curve, 1);
  copy_bytes(c, call->context, sizeof *c);
  const int sound = modulus_is_sound(&c->p) && modulus_is_sound(&c->r) && c->two_adicity - 1 < c->p.bits &&
                    c->cofactor - 1 < 8 && c->nonce_candidates - 1 < 8;
  return sound ? c : NULL;
}

static NEVER_INLINE int session_open(session *s, call *call) {
  const family *f = call->family;
  s->named = call->curve < f->curve_count;
  s->curve = s->named                                           ? &f->curves[call->curve]
             : f->takes_custom && call->curve == f->curve_count ? custom_curve(call)
                                                                : NULL;
  if (!s->curve || (call->method != 0 && !(f->compared && s->named))) {
    call->outcome = OUTCOME_MALFORMED;
    return 0;
  }
  s->call = call;
  s->count = call->count;
  s->family = f;
  s->field_bytes = (size_t)(s->curve->p.bits + 7) / 8;
  s->scalar_bytes = (size_t)(s->curve->r.bits + 7) / 8;
  field_open(&s->p, &s->curve->p);
  field_open(&s->r, &s->curve->r);
  return 1;
}

#define TAKE_FOR(s, type, count) TAKE(&(s)->call->memory, type, count)

static inline int has_flag(const session *s, uint32_t flag) { return (s->call->flags & flag) != 0; }

static NEVER_INLINE void number_read(number *out, const uint8_t *bytes, size_t length) {
  uint64_t padded[NUMBER_WORDS] = {0};
  copy_bytes((uint8_t *)padded + sizeof padded - length, bytes, length);
  EACH_WORD (i) out->word[i] = __builtin_bswap64(padded[NUMBER_WORDS - 1 - i]);
}

/* Writes zeros where `failed` is set. */
static NEVER_INLINE void number_write(uint8_t *bytes, size_t length, const number *a, uint64_t failed) {
  uint64_t padded[NUMBER_WORDS];
  EACH_WORD (i) padded[NUMBER_WORDS - 1 - i] = __builtin_bswap64(a->word[i] & ~failed);
  copy_bytes(bytes, (uint8_t *)padded + sizeof padded - length, length);
}

/* Returns a mask, set if it is not below r. It is then read as zero. */
static NEVER_INLINE uint64_t scalar_read(const session *s, number *out, const uint8_t *bytes) {
  number_read(out, bytes, s->scalar_bytes);
  const uint64_t in_range = number_less_mask(out, &s->curve->r.value);
  number_select(out, in_range, out, &NUMBER_ZERO);
  return ~in_range;
}

/* Returns a mask, set if it is not from 1 to r - 1. */
static inline uint64_t nonzero_scalar_read(const session *s, number *out, const uint8_t *bytes) {
  scalar_read(s, out, bytes);
  return number_zero_mask(out);
}

static inline uint8_t secret_key_status(uint64_t invalid) {
  return declassify_status(invalid, STATUS_BAD_SECRET_KEY, "the caller is told that a key is out of range");
}

static inline uint8_t scalar_status(uint64_t out_of_range) {
  return declassify_status(out_of_range, STATUS_BAD_SCALAR, "the caller is told that a scalar is out of range");
}
