/* Keys and ECDH. No cofactor is applied: a public key has order r. */
#pragma once

#include "scheme/weierstrass/encoding.h"

static void weierstrass_check_secret(const session *s, const weierstrass_check_secret_input *in,
                                     weierstrass_check_secret_output *out) {
  number k;
  for (size_t i = 0; i < s->count; i++) out[i].status = secret_key_status(nonzero_scalar_read(s, &k, in[i].secret_key));
}

static void weierstrass_public_key(const session *s, const weierstrass_public_key_input *in,
                                   weierstrass_public_key_output *out) {
  number *scalars = TAKE_FOR(s, number, s->count);
  for (size_t i = 0; i < s->count; i++)
    out[i].status = secret_key_status(nonzero_scalar_read(s, &scalars[i], in[i].secret_key));
  projective *keys = base_multiply_each(s, scalars, s->count);
  normalize_each(s, keys, s->count);
  for (size_t i = 0; i < s->count; i++) point_write(s, out[i].public_key, &keys[i], number_zero_mask(&scalars[i]));
}

static void weierstrass_decode(const session *s, const weierstrass_decode_input *in, weierstrass_decode_output *out) {
  projective *keys = TAKE_FOR(s, projective, s->count);
  for (size_t i = 0; i < s->count; i++) open_begin(s, &keys[i], in[i].public_key, in[i].form[0]);
  open_each_vartime(s, keys, s->count);
  for (size_t i = 0; i < s->count; i++) {
    if (point_is_open(&keys[i])) point_write(s, out[i].public_key, &keys[i], 0);
    else out[i].status = STATUS_BAD_PUBLIC_KEY;
  }
}

static void weierstrass_key_table(const session *s, const weierstrass_key_table_input *in,
                                  weierstrass_key_table_output *out) {
  projective key;
  open_begin(s, &key, in->public_key, in->form[0]);
  open_each_vartime(s, &key, 1);
  job work = job_of(s, &key, NULL, 1);
  work.table_out = out->table;
  if (point_is_open(&key)) run_all(s->call, s->family->key_table, work);
  else out->status = STATUS_BAD_PUBLIC_KEY;
}

static void weierstrass_derive(const session *s, const weierstrass_derive_input *in, weierstrass_derive_output *out) {
  projective *keys = TAKE_FOR(s, projective, s->count);
  number *scalars = TAKE_FOR(s, number, s->count);
  for (size_t i = 0; i < s->count; i++) {
    open_begin(s, &keys[i], in[i].public_key, in[i].form[0]);
    nonzero_scalar_read(s, &scalars[i], in[i].secret_key);
  }
  open_each_vartime(s, keys, s->count);
  projective *shared = multiply_each(s, keys, scalars, s->count);
  normalize_each(s, shared, s->count);
  for (size_t i = 0; i < s->count; i++) {
    const uint64_t bad_secret = number_zero_mask(&scalars[i]), bad_public = number_zero_mask(&keys[i].z);
    point_write(s, out[i].shared, &shared[i], bad_secret | bad_public);
    out[i].status = secret_key_status(bad_secret) | (uint8_t)(~bad_secret & bad_public & STATUS_BAD_PUBLIC_KEY);
  }
}
