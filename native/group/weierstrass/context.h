/* The Weierstrass curve that a call is on, from its descriptor, and its numbers as big-endian bytes. */
#pragma once

#include "base/once.h"
#include "field/montgomery.h"
#include "group/weierstrass/family.h"
#include "hash/words.h"

#include "field/modular.h"

typedef struct curve_context {
  const curve *descriptor;
  int named;
  field p, r;
  number scaled_b; /* b over Montgomery's R */
  size_t field_bytes, scalar_bytes;
} curve_context;

#define SCALARS_ARE_BIG_ENDIAN 1
#define ON_CURVE(call, step) \
  curve_context context;     \
  if (curve_init(call, &context)) step

static inline const number *prime_of(const call *call) { return &call->curve->descriptor->p.value; }
static inline const field *order_field(const call *call) { return &call->curve->r; }
static inline size_t scalar_bytes(const call *call) { return call->curve->scalar_bytes; }

/* One of the two may have all of FIELD_BITS. */
static NEVER_INLINE void modular_product(number *out, const number *a, const number *b, const field *f) {
  fe left, right;
  fe_set_lane(&left, 0, a);
  if (b) fe_set_lane(&right, 0, b);
  fe_multiply(&left, &left, b ? &right : &f->r_squared, f->data);
  fe_get_lanes(out, &left, &f->modulus->value);
}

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

static NEVER_INLINE const curve_context *context_init(curve_context *context, const curve *c, int named) {
  context->descriptor = c;
  context->named = named;
  context->field_bytes = (size_t)(c->p.bits + 7) / 8;
  context->scalar_bytes = (size_t)(c->r.bits + 7) / 8;
  field_init(&context->p, &c->p);
  field_init(&context->r, &c->r);
  modular_product(&context->scaled_b, &c->b, &NUMBER_ONE, &context->p);
  return context;
}

/* Setting up two fields is a third of a short call, so the first named curves of this size to be used keep theirs. */
static inline const curve_context *named_context(curve_context *spare, const curve *c) {
  static curve_context kept[16];
  static once ready[COUNT_OF(kept)];
  NOT_UNROLLED for (size_t i = 0; i < COUNT_OF(kept); i++) {
    if (once_begin(&ready[i])) {
      context_init(&kept[i], c, 1);
      once_end(&ready[i]);
    }
    if (kept[i].descriptor == c) return &kept[i];
  }
  return context_init(spare, c, 1);
}

/* Gives the call its curve, which may be held in `spare`. Returns 0 if the request names none. */
static NEVER_INLINE int curve_init(call *call, curve_context *spare) {
  const family *f = call->family;
  const curve *custom = f->takes_custom && call->slot == f->curve_count ? custom_curve(call) : NULL;
  if (call->slot < f->curve_count) call->curve = named_context(spare, &f->curves[call->slot]);
  else if (custom) call->curve = context_init(spare, custom, 0);
  else call->outcome = OUTCOME_MALFORMED;
  return call->curve != NULL;
}

/* These two go a word at a time, since a copy of unknown length is a call to the C library or to wasm's host. */
static NEVER_INLINE void number_read(number *out, const uint8_t *bytes, size_t length) {
  *out = NUMBER_ZERO;
  uint64_t *word = out->word;
  NOT_UNROLLED for (; length >= 8; length -= 8) *word++ = load_big_64(bytes + length - 8);
  NOT_UNROLLED for (size_t i = 0; i < length; i++) *word = *word << 8 | bytes[i];
}

static NEVER_INLINE void number_write(uint8_t *bytes, size_t length, const number *a, uint64_t failed) {
  const uint64_t *word = a->word;
  NOT_UNROLLED for (; length >= 8; length -= 8) store_big_64(bytes + length - 8, *word++ & ~failed);
  NOT_UNROLLED for (size_t i = 0; i < length; i++) bytes[length - 1 - i] = (uint8_t)((*word & ~failed) >> 8 * i);
}

#define scalar_load(call, out, bytes) (number_read(out, bytes, scalar_bytes(call)), 0)

static ALWAYS_INLINE void scalar_write(call *call, uint8_t *bytes, const number *k, uint64_t failed) {
  number_write(bytes, scalar_bytes(call), k, failed);
}

/* A toy curve whose r is below 256 has no such piece, and cannot reduce. */
static inline size_t piece_bytes(const call *call) { return scalar_bytes(call) - (scalar_bytes(call) > 1); }

/* The factor of 2^(8 piece_bytes). */
static inline number piece_shift(const call *call) {
  number shift = number_shifted_left(&NUMBER_ONE, 8 * (unsigned)piece_bytes(call));
  modular_factor(&shift, &shift, order_field(call));
  return shift;
}
