/* scheme/sm2dsa.h for tests: an item's randomness is its first nonce. */
#pragma once

#include "scheme/ecdsa.h"

#define nonce_derive(call, nonce, secret, digest, entropy, bytes, skipped)        \
  ((skipped) ? nonce_derive(call, nonce, secret, digest, entropy, bytes, skipped) \
             : (void)scalar_read(call, nonce, entropy))
#include "scheme/sm2dsa.h"
#undef nonce_derive
