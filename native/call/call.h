/* What an operation sees of the call that it serves. */
#pragma once

#include "base/secret.h"
#include "call/host_io.h"
#include "call/status.h"

typedef struct {
  host_io *io;
  const struct family *family;       /* where curves are data: the family's curves and engines */
  const struct curve_context *curve; /* and the one that the request names */
  size_t count;                      /* from 1 to MOST_ITEMS */
  uint32_t flags, slot, hash;
  uint32_t length;
  const uint8_t *context;
  uint32_t context_length;
  key_table **tables;    /* for each item's public key, or null */
  const uint8_t *places; /* each item's in the request, if group/key_tables.h has moved them */
  scratch memory;
  uint32_t engines;
  uint32_t outcome;
  int pulled; /* whether the window was used */
} call;

static inline int has_flag(const call *call, uint32_t flag) { return (call->flags & flag) != 0; }
