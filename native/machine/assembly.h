/* Starts a generated assembly file. On x64, functions follow the System V convention on every platform. */
/* clang-format off */
#if defined(__APPLE__) && defined(__aarch64__) /* where a semicolon starts a comment */
#define SYMBOL(name) _##name
#define FUNCTION(name) .text %% .p2align 5 %% .globl _##name %% .private_extern _##name %% _##name:
#elif defined(__APPLE__)

#define SYMBOL(name) _##name
#define CONSTANTS .const; .p2align 3
#define FUNCTION(name) .text; .p2align 5; .globl _##name; .private_extern _##name; _##name:
#elif defined(__ELF__)
#define SYMBOL(name) name
#define CONSTANTS .section .rodata; .p2align 3
#define FUNCTION(name) .section .text.name, "ax", @progbits; .p2align 5; .globl name; .hidden name; .type name, @function; name:
.section .note.GNU-stack, "", @progbits
#else
#define SYMBOL(name) name
#define CONSTANTS .section .rdata, "dr"; .p2align 3
#define FUNCTION(name) .text; .p2align 5; .globl name; name:
#endif

#ifdef __x86_64__
.intel_syntax noprefix
#define JUMP_TO_NEXT .byte 0xeb, 0 /* The assemblers agree on no other way to write this jump. */
#endif
