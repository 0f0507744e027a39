/* BIP 340 and SM2 hash the signer's public key, which a prepared secret key brings along. */
#pragma once

#include "group/group.h"

/* A record of either scheme begins with these. `expanded` is the public key, uncompressed. */
typedef struct {
  uint8_t secret_key[sizeof(number)], expanded[1 + 2 * sizeof(number)], prepared;
} signer_fields;

/* Reads each secret key, or zero if it is out of range, and gives its affine public key. */
static inline projective *signers_read(call *call, number *secrets, const void *records, size_t stride, size_t count) {
  projective *keys = TAKE(&call->memory, projective, count);
  number *unprepared = TAKE(&call->memory, number, count);
  size_t unknown = 0;
  for (size_t i = 0; i < count; i++) {
    const signer_fields *signer = (const signer_fields *)((const uint8_t *)records + i * stride);
    scalar_read(call, &secrets[i], signer->secret_key);
    if (!signer->prepared) unprepared[unknown++] = secrets[i];
  }
  const projective *computed = unknown > 0 ? public_keys_each(call, unprepared, unknown) : NULL;
  for (size_t i = 0; i < count; i++) {
    const signer_fields *signer = (const signer_fields *)((const uint8_t *)records + i * stride);
    if (signer->prepared) point_read(call, &keys[i], signer->expanded + 1, AFFINE);
    else keys[i] = *computed++;
  }
  return keys;
}
