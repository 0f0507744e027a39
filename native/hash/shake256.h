/* SHAKE256 (FIPS 202), for outputs of at most one block. */
#pragma once

#include "hash/hash.h"

#define SHAKE256_RATE 136

void shake256_absorb(hash_state *state, const uint8_t *block);
void shake256_finish(hash *h, uint8_t *digest);

/* The initializer of a hash_kind with this many bytes of output. */
#define SHAKE256_KIND(bytes)                                                            \
  {                                                                                     \
    shake256_absorb, shake256_finish, SHAKE256_RATE, bytes, .initial = {.sponge = {0} } \
  }
