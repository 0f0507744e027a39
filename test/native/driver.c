/* Runs a file of requests through a checker, and prints a line of JSON for each. It knows no operation or curve. */
#include "harness.h"

static void *read_bytes(FILE *file, size_t length) {
  void *bytes = allocate(sizeof(void *), length);
  if (fread(bytes, 1, length, file) != length) abort();
  return bytes;
}

int main(int argument_count, char **arguments) {
  FILE *file = argument_count == 2 ? fopen(arguments[1], "rb") : NULL;
  if (!file) {
    fprintf(stderr, "usage: %s FILE_OF_REQUESTS\n", arguments[0]);
    return 2;
  }
  host host = host_open();
  request request;
  while (fread(&request.header, sizeof request.header, 1, file) == 1) {
    request.secrets = read_bytes(file, request.header.secret_count * sizeof(range));
    request.bytes = read_bytes(file, request.header.length);
    request_load(&host, &request);
    printf("{");
    const uint32_t outcome = checked_call(&host, &request);
    print_bytes("response", host.io.response, host.io.response_length);
    printf("\"outcome\":%u}\n", outcome);
    free(request.secrets);
    free(request.bytes);
  }
  host_close(&host);
  return fclose(file);
}
