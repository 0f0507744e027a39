/*
 * A qemu plugin. Between two marks it counts the guest's instructions, and digests the address of every block that runs
 * and of every load and store. With the option `sample=on` it lists the blocks of evenly spaced stretches instead.
 */
#include <inttypes.h>
#include <stdio.h>

#include "../native/harness.h"
#include "marks.h"

/* What it uses of the interface in qemu 7.2's qemu-plugin.h, which Debian does not ship. */
typedef struct block block;
typedef struct instruction instruction;
typedef void on_block(unsigned cpu, void *data);
typedef void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data);
typedef void on_system_call(uint64_t plugin, unsigned cpu, int64_t number, uint64_t first);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, void (*)(uint64_t plugin, block *));
void qemu_plugin_register_vcpu_tb_exec_cb(block *, on_block *, int registers, void *data);
void qemu_plugin_register_vcpu_mem_cb(instruction *, on_access *, int registers, int directions, void *data);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t plugin, on_system_call *);
size_t qemu_plugin_tb_n_insns(const block *);
uint64_t qemu_plugin_tb_vaddr(const block *);
instruction *qemu_plugin_tb_get_insn(const block *, size_t index);
enum { NO_REGISTERS = 0, LOADS_AND_STORES = 3 };

#define EXPORTED __attribute__((visibility("default")))

/* A block has at most 512 instructions, and a guest's address at most 48 bits. */
#define LENGTH_BITS 16
#define STRETCH 2048
#define STRETCHES_APART 17

static int sampling, marked;
static uint64_t digest, instructions;

static void block_runs(unsigned cpu, void *data) {
  (void)cpu;
  const uint64_t address = (uintptr_t)data >> LENGTH_BITS, length = (uint16_t)(uintptr_t)data;
  if (sampling && marked && instructions / STRETCH % STRETCHES_APART == 0)
    printf("%" PRIu64 ",%" PRIu64 ",", address, length);
  digest = digest_add(digest, address);
  instructions += length;
}

static void memory_touched(unsigned cpu, uint32_t kind, uint64_t address, void *data) {
  (void)cpu, (void)kind, (void)data;
  digest = digest_add(digest, address);
}

static void block_translated(uint64_t plugin, block *block) {
  (void)plugin;
  const size_t length = qemu_plugin_tb_n_insns(block);
  const uintptr_t place = qemu_plugin_tb_vaddr(block) << LENGTH_BITS | length;
  qemu_plugin_register_vcpu_tb_exec_cb(block, block_runs, NO_REGISTERS, (void *)place);
  for (size_t i = 0; i < length && !sampling; i++)
    qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), memory_touched, NO_REGISTERS, LOADS_AND_STORES,
                                     NULL);
}

static void system_called(uint64_t plugin, unsigned cpu, int64_t number, uint64_t first) {
  (void)plugin, (void)cpu, (void)number;
  if (first == MARK_START) {
    digest = instructions = 0;
    marked = 1;
    printf("\"sampled\":[");
  } else if (first == MARK_END) {
    marked = 0;
    printf("0,0],\"instructions\":%" PRIu64 ",\"trace\":\"%016" PRIx64 "\",", instructions, digest);
    fflush(stdout);
  }
}

EXPORTED int qemu_plugin_version = 1;

EXPORTED int qemu_plugin_install(uint64_t plugin, const void *emulator, int option_count, char **options) {
  (void)emulator;
  sampling = option_count > 0 && strcmp(options[0], "sample=on") == 0;
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, block_translated);
  qemu_plugin_register_vcpu_syscall_cb(plugin, system_called);
  return 0;
}
