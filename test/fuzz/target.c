/* The libFuzzer target: an input is a request, and every kernel that can run here must give it the same answer. */
#include <stdio.h>

#include "../native/host.h"
#include "fenced_scratch.h"

/* An input starts with this; see `inputOf` in fuzzer.ts. */
typedef struct {
  uint8_t keeps_length; /* otherwise the header's is put right, so that most mutations get past the frame's checks */
  int8_t stream_end;
  uint16_t stream_bytes;
} preamble;

/*
 * A field that the ABI takes on trust, where engines may differ on garbage. It is sound if the operation `check`
 * accepts the bytes at `offset`, and gives those at `result_offset`. With a `flag_offset`, only when that is set.
 */
typedef struct {
  uint32_t operation, check, offset, bytes, result_offset, result_bytes;
  int32_t flag_offset;
} trusted_field;

/* What plan.ts prints. BACKENDS has portable first, and TRUSTED ends in zeros. */
#include "fuzz_plan.h"

family_call subject_call;

static host caller;

static uint32_t run(const uint8_t *request, size_t length, uint32_t features) {
  memset(caller.io.request, 0, REQUEST_BYTES);
  copy_bytes(caller.io.request, request, length);
  caller.io.features = features;
  host_hold_tables(&caller);
  const uint32_t outcome = subject_call(&caller.io);
  host_free_tables(&caller);
  fenced_release();
  return outcome;
}

static int is_sound(const trusted_field *field, const uint8_t *record, uint32_t curve) {
  if (field->flag_offset >= 0 && !record[field->flag_offset]) return 1;
  static uint32_t request[REQUEST_BYTES / 4] = {[HEADER_COUNT] = 1};
  uint8_t *end = (uint8_t *)request + HEADER_BYTES;
  if (IS_WEIERSTRASS) *end++ = 4; /* SEC 1's prefix */
  end = (uint8_t *)copy_bytes(end, record + field->offset, field->bytes) + field->bytes;
  if (IS_WEIERSTRASS) *end++ = ENCODING_UNCOMPRESSED;
  copy_bytes(end, SOUND_DESCRIPTOR, sizeof SOUND_DESCRIPTOR);
  const uint32_t length = (uint32_t)(end + sizeof SOUND_DESCRIPTOR - (uint8_t *)request);
  request[HEADER_OPERATION] = field->check;
  request[HEADER_LENGTH] = length;
  request[HEADER_CONTEXT_LENGTH] = sizeof SOUND_DESCRIPTOR;
  request[HEADER_CURVE] = curve;
  if (run((const uint8_t *)request, length, 0) != OUTCOME_DONE) abort();
  const uint8_t *output = caller.io.response + RESPONSE_HEADER_BYTES;
  return output[0] == STATUS_OK && memcmp(output + 1, record + field->result_offset, field->result_bytes) == 0;
}

/* For a request whose frame is good. */
static int trusted_fields_are_sound(const uint32_t *request) {
  const uint8_t *records = (const uint8_t *)request + HEADER_BYTES;
  for (const trusted_field *field = TRUSTED; field->bytes > 0; field++) {
    for (size_t i = 0; field->operation == request[HEADER_OPERATION] && i < request[HEADER_COUNT]; i++) {
      if (!is_sound(field, records + i * RECORD_BYTES[field->operation], request[HEADER_CURVE])) return 0;
    }
  }
  return 1;
}

/* A custom curve is taken on trust too. Engines are compared only on the one that the seeds have. */
static int curve_is_sound(const uint32_t *request) {
  if ((int64_t)request[HEADER_CURVE] != CUSTOM_CURVE) return 1;
  const uint8_t *records = (const uint8_t *)request + HEADER_BYTES;
  const uint8_t *context = records + request[HEADER_COUNT] * RECORD_BYTES[request[HEADER_OPERATION]];
  return memcmp(context, SOUND_DESCRIPTOR, sizeof SOUND_DESCRIPTOR) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t input_length) {
  static uint32_t request[REQUEST_BYTES / 4];
  static uint8_t expected[RESPONSE_BYTES];
  preamble options;
  if (input_length < sizeof options || input_length > sizeof options + REQUEST_BYTES) return -1;
  if (!caller.io.pull) caller = host_open();
  copy_bytes(&options, input, sizeof options);
  const size_t length = input_length - sizeof options;
  memset(request, 0, sizeof request);
  copy_bytes(request, input + sizeof options, length);
  if (!options.keeps_length) request[HEADER_LENGTH] = (uint32_t)length;
  /* A positive end would be one more block, for ever. */
  caller.stream =
      (stream){options.stream_bytes, options.stream_end > 0 ? WINDOW_BYTES + 1 : options.stream_end, STREAM_BYTE, 0};

  const uint32_t outcome = run((const uint8_t *)request, sizeof request, BACKENDS[0].features);
  const uint32_t response_length = caller.io.response_length;
  copy_bytes(expected, caller.io.response, response_length);
  /* Not every kernel has wide tables, and an item that has one is in no combined check that could ask for a retry. */
  const int may_retry = request[HEADER_TABLE_LENGTH] > 0 && (request[HEADER_FLAGS] & FLAG_TOGETHER);
  const int comparable = outcome == OUTCOME_DONE && !DIFFERS_BY_KERNEL[request[HEADER_OPERATION]] && !may_retry &&
                         curve_is_sound(request) && trusted_fields_are_sound(request);
  for (size_t i = 1; i < COUNT_OF(BACKENDS); i++) {
    const uint32_t own_outcome = run((const uint8_t *)request, sizeof request, BACKENDS[i].features);
    /* With a table, a message is read before R is decoded. So only then is a bad one met behind a bad R. */
    if (request[HEADER_TABLE_LENGTH] > 0 && (own_outcome == OUTCOME_DONE) != (outcome == OUTCOME_DONE)) continue;
    const int same_frame = own_outcome == outcome && caller.io.response_length == response_length;
    /* The header says which engines ran. */
    if (same_frame &&
        (!comparable || memcmp(expected + RESPONSE_HEADER_BYTES, caller.io.response + RESPONSE_HEADER_BYTES,
                               response_length - RESPONSE_HEADER_BYTES) == 0))
      continue;
    fprintf(stderr, "%s disagrees with %s\n", BACKENDS[i].name, BACKENDS[0].name);
    abort();
  }
  return 0;
}
