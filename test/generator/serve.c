/* Hands blocks of bytes to `serve`: from standard input, or from the host's writes to wasm memory. */
#include "base/compiler.h"

void serve(uint8_t *block);

static ALIGNED(64) uint8_t block[8192];

#ifdef __wasm__
__attribute__((export_name("block"))) uint8_t *block_address(void) { return block; }
__attribute__((export_name("serve_block"))) void serve_block(void) { serve(block); }
#else
#include <stdio.h>

int main(void) {
  while (fread(block, sizeof block, 1, stdin) == 1) {
    serve(block);
    if (fwrite(block, sizeof block, 1, stdout) != 1) return 1;
  }
  return 0;
}
#endif
