/*
 * VPMADD52LUQ and VPMADD52HUQ for a CPU that has the rest of AVX-512, so that the release build's own machine code
 * runs there. Each raises SIGILL, and the handler does its work on the saved registers.
 */
#pragma once

#include "signal_frame.h"

/* The fields of an EVEX prefix (Intel manual, volume 2, "Intel AVX-512 Encoding"), with the inverted ones put right. */
typedef struct {
  unsigned r, x, b, second_source, vector_bytes, broadcast, zeroing, mask;
} evex;

static inline int is_madd_52(const uint8_t *code) {
  /* Map 0F38, W = 1, prefix 66, opcode B4 or B5. */
  return code[0] == 0x62 && (code[1] & 0x0f) == 2 && (code[2] & 0x87) == 0x85 && (code[4] & 0xfe) == 0xb4;
}

static inline evex evex_decode(const uint8_t *code) {
  const unsigned p0 = ~(unsigned)code[1], p1 = ~(unsigned)code[2], p2 = code[3];
  return (evex){
      .r = (p0 >> 7 & 1) << 3 | (p0 >> 4 & 1) << 4,
      .x = p0 >> 6 & 1,
      .b = p0 >> 5 & 1,
      .second_source = (p1 >> 3 & 15) | (~p2 >> 3 & 1) << 4,
      .vector_bytes = 16u << (p2 >> 5 & 3),
      .broadcast = p2 >> 4 & 1,
      .zeroing = p2 >> 7,
      .mask = p2 & 7,
  };
}

/* `*code` is at the ModRM byte, and moves to the end of the instruction. */
static inline const uint8_t *memory_operand(const ucontext_t *frame, const evex *prefix, const uint8_t **code) {
  const uint8_t *next = *code;
  const unsigned mod = *next >> 6, rm = *next++ & 7;
  unsigned base = rm;
  uint64_t address = 0;
  if (rm == 4) {
    const unsigned sib = *next++, index = (sib >> 3 & 7) | prefix->x << 3;
    base = sib & 7;
    if (index != 4) address = general_register(frame, index) << (sib >> 6);
  }
  const int has_base = mod != 0 || base != 5;
  if (has_base) address += general_register(frame, base | prefix->b << 3);
  if (mod == 1) {
    /* A short displacement counts in operands. */
    address += (uint64_t)((int8_t)*next++ * (int64_t)(prefix->broadcast ? 8 : prefix->vector_bytes));
  } else if (mod == 2 || !has_base) {
    int32_t displacement;
    memcpy(&displacement, next, sizeof displacement);
    next += sizeof displacement;
    address += (uint64_t)(int64_t)displacement;
  }
  if (mod == 0 && rm == 5) address += (uintptr_t)next;
  *code = next;
  return (const uint8_t *)address;
}

/* Runs the instruction at the saved RIP, which `is_madd_52`, and steps past it. */
static inline void emulate_madd_52(ucontext_t *frame) {
  const uint8_t *code = next_instruction(frame);
  const evex prefix = evex_decode(code);
  const unsigned shift = code[4] & 1 ? 52 : 0, modrm = code[5], destination = (modrm >> 3 & 7) | prefix.r;
  const uint64_t selected = prefix.mask ? mask_register(frame, prefix.mask) : ~(uint64_t)0;
  const zmm sum = vector_register(frame, destination), a = vector_register(frame, prefix.second_source);
  zmm b = {0}, result = {0};
  const uint8_t *memory = NULL;
  code += 5;
  if (modrm >> 6 == 3) {
    b = vector_register(frame, (modrm & 7) | prefix.b << 3 | prefix.x << 4);
    code++;
  } else {
    memory = memory_operand(frame, &prefix, &code);
  }

  const uint64_t low_52_bits = ((uint64_t)1 << 52) - 1;
  for (unsigned i = 0; i < prefix.vector_bytes / 8; i++) {
    if (selected >> i & 1) {
      if (memory) memcpy(&b.lane[i], memory + (prefix.broadcast ? 0 : 8 * i), 8);
      const unsigned __int128 product = (unsigned __int128)(a.lane[i] & low_52_bits) * (b.lane[i] & low_52_bits);
      result.lane[i] = sum.lane[i] + ((uint64_t)(product >> shift) & low_52_bits);
    } else if (!prefix.zeroing) {
      result.lane[i] = sum.lane[i];
    }
  }
  set_vector_register(frame, destination, &result);
  frame->uc_mcontext.gregs[REG_RIP] = (greg_t)code;
}

/* Takes a whole run of them at once, since a signal costs far more than the arithmetic. */
static void on_illegal_instruction(int number, siginfo_t *info, void *frame) {
  (void)info;
  if (!is_madd_52(next_instruction(frame))) signal(number, SIG_DFL);
  while (is_madd_52(next_instruction(frame))) emulate_madd_52(frame);
}

static __attribute__((constructor)) void emulate_ifma(void) { handle_signal(SIGILL, on_illegal_instruction); }
