/*
 * What a kernel says about an item, other than its result. The caller branches on it, so it is public.
 * Only this file touches its bits, and each call here sets at most the one bit that it names.
 */
#pragma once

#include "abi_constants.h"
#include "base/compiler.h"

typedef struct {
  uint8_t status_bits;
} status;

/* For a reason that is public already. */
#define refuse(item, NAME) ((void)((item)->status_bits |= STATUS_##NAME))

/* The one way that a fact about a secret leaves a kernel. Its operation must list the status under `declassifies`. */
#define declassify(item, failed_mask, NAME, reason) ((void)((item)->status_bits |= (failed_mask) & STATUS_##NAME))

static inline void accept(status *item) { item->status_bits = STATUS_OK; }

static inline int is_accepted_vartime(const status *item) { return item->status_bits == STATUS_OK; }
