/* What the driver shares with checkers. A checker makes each call under its tool, and says what it saw. */
#pragma once

#include <stdio.h>

#include "host.h"

typedef struct {
  uint32_t start, bytes;
} range;

/* As encodeRequests in driver.ts writes it. The ranges follow, and then the bytes. */
typedef struct {
  char family[FAMILY_NAME_BYTES];
  uint32_t features, length, response_length, secret_count;
  stream stream;
} request_header;

typedef struct {
  request_header header;
  range *secrets;
  uint8_t *bytes;
} request;

/* The family, the translated wasm module or the planted leaks: the link decides. */
family_call subject_call;

/* Calls the subject and returns its outcome. Prints findings as JSON members, each with a comma after it. */
uint32_t checked_call(host *host, const request *request);

static inline void request_load(host *host, const request *request) {
  host->io.features = request->header.features;
  host->io.response_length = request->header.response_length;
  host->family = request->header.family;
  host->stream = request->header.stream;
  copy_bytes(host->io.request, request->bytes, request->header.length);
  host_hold_tables(host);
}

static inline void print_bytes(const char *name, const uint8_t *bytes, size_t length) {
  printf("\"%s\":\"", name);
  for (size_t i = 0; i < 2 * length; i++) putchar_unlocked("0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15]);
  printf("\",");
}

/* Each step is a bijection of the digest, so one word that differs always shows. */
static inline uint64_t digest_add(uint64_t digest, uint64_t word) {
  digest = (digest ^ word) * 0x9e3779b97f4a7c15;
  return digest ^ digest >> 32;
}
