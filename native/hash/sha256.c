/* SHA-224 and SHA-256 (FIPS 180-4). */
#include "hash/hash.h"
#include "hash/words.h"
#include "sha2_constants.h"

static const uint32_t round_constants[64] = SHA256_ROUND_CONSTANTS;

typedef uint32_t sha_word;
#define STATE narrow
#define load_word load_big_32

static ALWAYS_INLINE sha_word big_sigma_0(sha_word x) { return rotate_32(x, 2) ^ rotate_32(x, 13) ^ rotate_32(x, 22); }
static ALWAYS_INLINE sha_word big_sigma_1(sha_word x) { return rotate_32(x, 6) ^ rotate_32(x, 11) ^ rotate_32(x, 25); }
static ALWAYS_INLINE sha_word small_sigma_0(sha_word x) { return rotate_32(x ^ rotate_32(x, 11), 7) ^ x >> 3; }
static ALWAYS_INLINE sha_word small_sigma_1(sha_word x) { return rotate_32(x ^ rotate_32(x, 2), 17) ^ x >> 10; }

#include "hash/sha2_rounds.h"

const hash_kind SHA224 = {compress, hash_finish_narrow, 64, 28, .initial = {.narrow = SHA224_INITIAL_STATE}};
const hash_kind SHA256 = {compress, hash_finish_narrow, 64, 32, .initial = {.narrow = SHA256_INITIAL_STATE}};
