/* The registers that Linux saves for a signal handler on x64, and restores, with any changes, afterwards. */
#pragma once

#include <cpuid.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

typedef struct {
  uint64_t lane[8];
} zmm;

/* The components of an XSAVE area. */
enum { XMM = 1, YMM_HIGH = 2, MASKS = 5, ZMM_HIGH = 6, ZMM_16_TO_31 = 7, COMPONENTS };
#define XSAVE_IN_USE_OFFSET 512

static struct {
  unsigned offset, bytes;
} components[COMPONENTS] = {[XMM] = {160, 256}};

/* Handlers get a stack of their own, so that they leave nothing on the one under test. */
static inline void handle_signal(int number, void (*handler)(int, siginfo_t *, void *)) {
  static stack_t stack = {.ss_size = 1 << 17};
  if (!stack.ss_sp) stack.ss_sp = malloc(stack.ss_size);
  for (unsigned i = YMM_HIGH, unused; i < COMPONENTS; i++)
    __cpuid_count(0xd, i, components[i].bytes, components[i].offset, unused, unused);
  const struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  if (sigaltstack(&stack, NULL) || sigaction(number, &action, NULL)) abort();
}

static inline const uint8_t *next_instruction(const ucontext_t *frame) {
  return (const uint8_t *)frame->uc_mcontext.gregs[REG_RIP];
}

/* By its number in an instruction's encoding. */
static inline uint64_t general_register(const ucontext_t *frame, unsigned number) {
  static const int saved_at[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                 REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
  return (uint64_t)frame->uc_mcontext.gregs[saved_at[number]];
}

/* A component that is all zeros may be marked as unused instead of being saved. */
static inline uint8_t *component(ucontext_t *frame, unsigned index) {
  uint8_t *area = (uint8_t *)frame->uc_mcontext.fpregs;
  if (!(area[XSAVE_IN_USE_OFFSET] >> index & 1)) memset(area + components[index].offset, 0, components[index].bytes);
  area[XSAVE_IN_USE_OFFSET] |= (uint8_t)(1 << index);
  return area + components[index].offset;
}

/* Where a register's 16-byte quarter is kept. */
static inline uint8_t *vector_quarter(ucontext_t *frame, unsigned number, unsigned quarter) {
  if (number >= 16) return component(frame, ZMM_16_TO_31) + 64 * (number - 16) + 16 * quarter;
  if (quarter >= 2) return component(frame, ZMM_HIGH) + 32 * number + 16 * (quarter - 2);
  return component(frame, quarter == 0 ? XMM : YMM_HIGH) + 16 * number;
}

static inline zmm vector_register(ucontext_t *frame, unsigned number) {
  zmm value;
  for (unsigned i = 0; i < 4; i++) memcpy(&value.lane[2 * i], vector_quarter(frame, number, i), 16);
  return value;
}

static inline void set_vector_register(ucontext_t *frame, unsigned number, const zmm *value) {
  for (unsigned i = 0; i < 4; i++) memcpy(vector_quarter(frame, number, i), &value->lane[2 * i], 16);
}

static inline uint64_t mask_register(ucontext_t *frame, unsigned number) {
  uint64_t value;
  memcpy(&value, component(frame, MASKS) + 8 * number, sizeof value);
  return value;
}
