/* The entries of a window table in four lanes, and the moves between those lanes. */
#pragma once

_Static_assert(BATCH == 4 && sizeof(cell) == 4, "there are four lanes, and two limbs fit in each");

#define ADDEND_LIMBS (sizeof(window_addend) / sizeof(word))
#define ENTRY_WORDS ((ADDEND_LIMBS + 1) / 2)
#define ADDEND_LIMB(elements, i) (elements)[(i) / FE_LIMBS].limb[(i) % FE_LIMBS]

typedef struct {
  word pair[ENTRY_WORDS];
} window_entry;

static ALWAYS_INLINE void pair_unpack(window_addend *out, unsigned i, word pair) {
  ADDEND_LIMB(out->at, 2 * i) = pair & 0xffffffff;
  if (2 * i + 1 < ADDEND_LIMBS) ADDEND_LIMB(out->at, 2 * i + 1) = pair >> 32;
}

static NEVER_INLINE const window_addend *entry_unpack(window_addend *space, const window_entry *entry) {
  UNROLLED for (unsigned i = 0; i < ENTRY_WORDS; i++) pair_unpack(space, i, entry->pair[i]);
  return space;
}

static NEVER_INLINE void entry_write(window_entry *entry, const fe *elements) {
  UNROLLED for (unsigned i = 0; i < ENTRY_WORDS; i++) {
    entry->pair[i] = ADDEND_LIMB(elements, 2 * i);
    if (2 * i + 1 < ADDEND_LIMBS) entry->pair[i] |= ADDEND_LIMB(elements, 2 * i + 1) << 32;
  }
}

/* Takes the first lane from a, the second from b, and so on. */
static ALWAYS_INLINE word lane_from_each(word a, word b, word c, word d) {
  return SHUFFLE(SHUFFLE(a, b, 0, 5, 2, 3), SHUFFLE(c, d, 0, 1, 2, 7), 0, 1, 6, 7);
}

/* Gives each lane its part of an entry of its own. */
static NEVER_INLINE const window_addend *entries_gather_vartime(window_addend *out,
                                                                const window_entry *const from[BATCH]) {
  const word *a = from[0]->pair, *b = from[1]->pair, *c = from[2]->pair, *d = from[3]->pair;
  UNROLLED for (unsigned i = 0; i < ENTRY_WORDS; i++) pair_unpack(out, i, lane_from_each(a[i], b[i], c[i], d[i]));
  return out;
}

/* Copies the first `coordinates` of a point into the lanes from `first` up, which is public. */
static NEVER_INLINE void point_set_high_lanes(point *p, const point *from, unsigned first, unsigned coordinates) {
  const word is_high = (word)(QUAD(0, 1, 2, 3) >= first);
  NOT_UNROLLED for (unsigned k = 0; k < coordinates; k++) {
    UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) {
      p->at[k].limb[i] = SELECT(is_high, from->at[k].limb[i], p->at[k].limb[i]);
    }
  }
}
