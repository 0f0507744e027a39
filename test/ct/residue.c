/* The checker for wiping: it makes the call on a painted stack, and digests everything but the response afterwards. */
#define _GNU_SOURCE
#include <inttypes.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "../native/harness.h"

#define STACK_BYTES (256 * 1024)
#define PAINT 0xa5
#define XSAVE_BYTES 4096
/* SSE, AVX and the three parts of AVX-512. */
#define VECTOR_COMPONENTS 0xe6
#define EACH_OF_32 ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"

/* The linker's bounds on the program's writable data. */
extern uint8_t __data_start[], _end[];

/* Not static data, since that is under test too. It is shared with the process that makes the call. */
typedef struct {
  ALIGNED(64) uint8_t stack[STACK_BYTES], registers[XSAVE_BYTES];
  ucontext_t start, finish;
  host_io *io;
  uint32_t outcome, response_length;
  uint8_t response[RESPONSE_BYTES];
} painted_call;

static painted_call *current;

static void run_current(void) {
  current->outcome = subject_call(current->io);
#ifdef __x86_64__
  __asm__ volatile("xsave %0" : "+m"(current->registers) : "a"(VECTOR_COMPONENTS), "d"(0));
#elif defined(__aarch64__)
  __asm__ volatile(EACH_OF_32 "str q\\n, [%0, 16 * \\n]\n.endr" : : "r"(current->registers) : "memory");
#elif defined(__arm__)
  __asm__ volatile(EACH_OF_32 "vstr d\\n, [%0, #8 * \\n]\n.endr" : : "r"(current->registers) : "memory");
#endif
}

static void print_digest(const char *name, const uint8_t *bytes, size_t length) {
  uint64_t digest = 0;
  for (size_t i = 0; i < length; i += sizeof digest) {
    uint64_t word = 0;
    copy_bytes(&word, bytes + i, smaller(sizeof word, length - i));
    digest = digest_add(digest, word);
  }
  printf("\"%s\":\"%016" PRIx64 "\",", name, digest);
}

/* Registers are saved to the stack, so each call starts from the same ones. */
static void open_painted_call(host_io *io) {
  current = mmap(NULL, sizeof *current, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (current == MAP_FAILED) abort();
  current->io = io;
  getcontext(&current->start);
  current->start.uc_stack = (stack_t){.ss_sp = current->stack, .ss_size = STACK_BYTES};
  current->start.uc_link = &current->finish;
}

static void clear_vector_registers(void) {
#ifdef __x86_64__
  /* An area that marks no component as in use restores zeros. MXCSR is loaded regardless. */
  static const ALIGNED(64) uint32_t initial[XSAVE_BYTES / 4] = {[6] = 0x1f80};
  __asm__ volatile("xrstor %0" : : "m"(initial), "a"(VECTOR_COMPONENTS), "d"(0));
#elif defined(__aarch64__) /* The process ends after this call, so it needs none of them back. */
  __asm__ volatile(EACH_OF_32 "movi v\\n\\().2d, #0\n.endr" : :);
#elif defined(__arm__)
  __asm__ volatile(EACH_OF_32 "vmov.i32 d\\n, #0\n.endr" : :);
#endif
}

static NEVER_INLINE void call_on_paint(host *host, const request *request) {
  memset(host->io.scratch, PAINT, SCRATCH_BYTES);
  memset(host->io.window, PAINT, WINDOW_BYTES);
  memset(host->io.request, PAINT, REQUEST_BYTES);
  memset(current->stack, PAINT, STACK_BYTES);
  memset(current->registers, 0, XSAVE_BYTES);
  request_load(host, request);
  makecontext(&current->start, run_current, 0);
  clear_vector_registers();
  swapcontext(&current->finish, &current->start);
}

static void print_residue(const host_io *io) {
  size_t untouched = 0;
  while (current->stack[untouched] == PAINT) untouched++;
  printf("\"depth\":%zu,", STACK_BYTES - untouched);
  print_digest("stack", current->stack, STACK_BYTES);
  print_digest("scratch", io->scratch, SCRATCH_BYTES);
  print_digest("request", io->request, REQUEST_BYTES);
  print_digest("window", io->window, WINDOW_BYTES);
  print_digest("statics", __data_start, (size_t)(_end - __data_start));
  /* Which components count as in use is up to the CPU, so that header is left out. */
  memset(current->registers + 512, 0, 64);
  print_digest("registers", current->registers, XSAVE_BYTES);
}

/* Each call gets a process of its own, so that it starts from the same memory and builds its tables itself. */
uint32_t checked_call(host *host, const request *request) {
  host_io *io = &host->io;
  if (!current) open_painted_call(io);
  fflush(stdout);
  if (fork() == 0) {
    call_on_paint(host, request);
    print_residue(io);
    current->response_length = io->response_length;
    copy_bytes(current->response, io->response, io->response_length);
    _exit(fflush(stdout));
  }
  int status;
  if (wait(&status) < 0 || status != 0) abort();
  io->response_length = current->response_length;
  copy_bytes(io->response, current->response, io->response_length);
  return current->outcome;
}
