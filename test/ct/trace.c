/* The checker for traces. It loads what traced-copy.ts made, and keeps the digest that its probes add to. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../native/harness.h"

volatile uint64_t trace_digest, trace_probes;

/* Mixes in the word that a probe pushed, by a bijection. Keeps the flags, and returns past that word and the red zone.
 */
void trace_record(void);
__asm__(
    ".text\n"
    "trace_record:\n"
    "  push %rax; push %rcx\n"
    "  lahf; seto %al\n"
    "  mov 24(%rsp), %rcx; xor trace_digest(%rip), %rcx\n"
    "  imul multiplier(%rip), %rcx; rol $32, %rcx\n"
    "  mov %rcx, trace_digest(%rip); incq trace_probes(%rip)\n"
    "  add $127, %al; sahf\n"
    "  pop %rcx; pop %rax\n"
    "  ret $136\n"
    "multiplier: .quad 0x9e3779b97f4a7c15\n");

static __attribute__((constructor)) void load_copy(void) {
  const int file = open(getenv("TRACED_COPY"), O_RDONLY);
  void (**copy)(void) = mmap((void *)COPY_ADDRESS, (size_t)lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE | PROT_EXEC,
                             MAP_PRIVATE | MAP_FIXED_NOREPLACE, file, 0);
  if (copy == MAP_FAILED) abort();
  *copy = trace_record;
}

uint32_t checked_call(host *host, const request *request) {
  (void)request;
  trace_digest = trace_probes = 0;
  const uint32_t outcome = subject_call(&host->io);
  printf("\"trace\":\"%lu probes, digest %016lx\",", trace_probes, trace_digest);
  return outcome;
}
