/*
 * Node-API's functions are in the running program, which may be node.exe, Electron, Bun or Deno. A DLL can import only
 * by a file's name, so they are linked as delayed imports, and this looks each one up when it is first called.
 */
#include "base/compiler.h"

void *GetModuleHandleW(const uint16_t *name), *GetProcAddress(void *module, const char *name);

/* The PE format's delay-load directory table, as far as it is needed. Its places are offsets from the image's start. */
typedef struct {
  uint32_t attributes, library, handle, addresses, names;
} delayed_imports;

extern char __ImageBase[];

void *__delayLoadHelper2(const delayed_imports *imports, void **address) {
  const ptrdiff_t index = address - (void **)(__ImageBase + imports->addresses);
  const uint64_t *names = (const uint64_t *)(__ImageBase + imports->names);
  const char *name = __ImageBase + names[index] + sizeof(uint16_t); /* after a hint */
  void *function = GetProcAddress(GetModuleHandleW(NULL), name);
  if (!function) function = GetProcAddress(GetModuleHandleW(u"libnode.dll"), name); /* Node inside another program */
  __atomic_store_n(address, function, __ATOMIC_RELAXED);
  return function;
}
