/* SHA-384 and SHA-512 (FIPS 180-4). */
#include "hash/hash.h"
#include "hash/words.h"
#include "sha2_constants.h"

static const uint64_t round_constants[80] = SHA512_ROUND_CONSTANTS;

typedef uint64_t sha_word;
#define STATE wide
#define load_word load_big_64

static ALWAYS_INLINE sha_word big_sigma_0(sha_word x) { return rotate_64(x ^ rotate_64(x ^ rotate_64(x, 5), 6), 28); }
static ALWAYS_INLINE sha_word big_sigma_1(sha_word x) { return rotate_64(x ^ rotate_64(x ^ rotate_64(x, 23), 4), 14); }
static ALWAYS_INLINE sha_word small_sigma_0(sha_word x) { return rotate_64(x ^ rotate_64(x, 7), 1) ^ x >> 7; }
static ALWAYS_INLINE sha_word small_sigma_1(sha_word x) { return rotate_64(x ^ rotate_64(x, 42), 19) ^ x >> 6; }

#include "hash/sha2_rounds.h"

const hash_kind SHA384 = {compress, hash_finish_wide, 128, 48, .initial = {.wide = SHA384_INITIAL_STATE}};
const hash_kind SHA512 = {compress, hash_finish_wide, 128, 64, .initial = {.wide = SHA512_INITIAL_STATE}};
