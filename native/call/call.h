/* What an operation sees of the call that it serves. */
#pragma once

#include "base/secret.h"
#include "call/port.h"

typedef struct {
  port *port;
  const void *family; /* what the schemes were given to know their curves by */
  size_t count;       /* from 1 to MOST_ITEMS */
  uint32_t flags, curve, method;
  uint32_t length;
  const uint8_t *context;
  uint32_t context_length;
  const uint8_t *table; /* of the public key that all the items share, unless its length is zero */
  uint32_t table_length;
  scratch memory;
  uint32_t engines;
  uint32_t outcome;
  int pulled; /* whether the window was used */
} call;

/*
 * The one way that a fact about a secret leaves a kernel, other than as a result: the caller branches on a status.
 * The kernel itself never does, so the constant-time checks need no exemptions.
 */
static inline uint8_t declassify_status(uint64_t failed_mask, uint8_t status, const char *reason) {
  (void)reason;
  return (uint8_t)(failed_mask & status);
}
