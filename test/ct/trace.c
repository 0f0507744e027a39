/*
 * The checker that single-steps a call. Its digest covers the address of every instruction, and every register that
 * one forms an address from or divides. operands.ts works those out from the program's own disassembly.
 */
#define _GNU_SOURCE
#include "../native/harness.h"
#include "ifma_emulation.h"

#define TRAP_FLAG 0x100

/* One for each byte of code. A bit in each set stands for a register. */
typedef struct {
  uint16_t general;
  uint8_t mask, vector_lanes;
  uint32_t vector;
} operands;

static struct {
  uint32_t start, bytes;
  operands at[];
} *watched;

static volatile uint64_t digest, steps;
static int emulating;

static void record(ucontext_t *frame) {
  const uintptr_t offset = (uintptr_t)next_instruction(frame) - watched->start;
  if (offset >= watched->bytes) abort();
  const operands used = watched->at[offset];
  uint64_t sum = digest_add(digest, offset);
  for (unsigned set = used.general; set; set &= set - 1)
    sum = digest_add(sum, general_register(frame, (unsigned)__builtin_ctz(set)));
  if (used.mask) sum = digest_add(sum, mask_register(frame, used.mask));
  for (unsigned i = 0; i < used.vector_lanes; i++) sum = digest_add(sum, vector_register(frame, used.vector).lane[i]);
  digest = sum;
  steps++;
}

static void on_step(int number, siginfo_t *info, void *frame) {
  (void)number, (void)info;
  for (record(frame); emulating && is_madd_52(next_instruction(frame)); record(frame)) emulate_madd_52(frame);
}

static __attribute__((constructor)) void prepare(void) {
  FILE *file = fopen(getenv("OPERANDS_FILE"), "rb");
  if (!file || fseek(file, 0, SEEK_END)) abort();
  const size_t length = (size_t)ftell(file);
  rewind(file);
  watched = allocate(sizeof(void *), length);
  if (fread(watched, 1, length, file) != length || fclose(file)) abort();
  __builtin_cpu_init();
  emulating = !__builtin_cpu_supports("avx512ifma");
  handle_signal(SIGTRAP, on_step);
}

uint32_t checked_call(host *host, const request *request) {
  /* Tables are built on first use, which would make the first trace longer than the rest. */
  subject_call(&host->port);
  request_load(host, request);

  digest = steps = 0;
  __asm__ volatile("pushfq; orq %0, (%%rsp); popfq" : : "i"(TRAP_FLAG) : "memory", "cc");
  const uint32_t outcome = subject_call(&host->port);
  __asm__ volatile("pushfq; andq %0, (%%rsp); popfq" : : "i"(~TRAP_FLAG) : "memory", "cc");
  printf("\"trace\":\"%lu steps, digest %016lx\",", steps, digest);
  return outcome;
}
