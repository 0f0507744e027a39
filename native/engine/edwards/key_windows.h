/*
 * Multiples of a public key from its wide table. As in windows.h, every addition is unified, and
 * group/edwards/key_table.h admits only points among whose multiples that law has no exception.
 */
#pragma once

#include "engine/edwards/windows.h"

/* In one lane, and on a larger field than Curve25519's, building the base point's wider table would hold a thread for
 * too long. */
#define HAS_PUBLIC_BASE (BATCH > 1 || SCHEMES_25519)

#include "engine/shared/key_windows.h"

#if BATCH > 1
/* Gives each lane the sum of all the lanes. */
static NEVER_INLINE void lanes_sum(point *p) {
  point partner;
  fe constant;
  conversion_load(&constant);
  UNROLLED for (unsigned round = 0; round < 2; round++) {
    NOT_UNROLLED for (unsigned k = 0; k < 4; k++) {
      UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) {
        const word limb = p->at[k].limb[i];
        partner.at[k].limb[i] = round == 0 ? SHUFFLE(limb, limb, 1, 0, 3, 2) : SHUFFLE(limb, limb, 2, 3, 0, 1);
      }
    }
    point_add(p, &partner, &constant);
  }
}

/* With the coordinates in the lanes of one element, a single conversion serves them all. */
static NEVER_INLINE void first_lane_store(extended *out, const point *p) {
  fe coordinates;
  UNROLLED for (unsigned i = 0; i < FE_LIMBS; i++) {
    coordinates.limb[i] = QUAD(p->at[0].limb[i][0], p->at[1].limb[i][0], p->at[2].limb[i][0], p->at[3].limb[i][0]);
  }
  fe_get(out->at, &coordinates);
}

static inline void window_sum_store(extended *out, point *sum, const group *g MAYBE_UNUSED) {
  lanes_sum(sum);
  first_lane_store(out, sum);
}
#else
#define lanes_sum(p) (void)(p)
#define first_lane_store(out, p) point_store(out, 1, p, 4)
#endif

/*
 * An even scalar of the key gains one, and the key is taken away again at the end. r - k would not do: the key may have
 * a part of small order.
 */
uint32_t JOIN(ENGINE, key_windows_vartime)(const job *work) {
  const window_entry *key = entries_in(work->table); /* The first lane of the first entry is the key itself. */
  number odd = work->scalars[0];
  odd.word[0] |= 1;
  window_terms terms;
  point sum;
  niels space;
  terms.count = 0;
  entry_fetch(key);
  base_terms_append_vartime(&terms, &work->scalars[1], work);
  terms_append_vartime(&terms, key, work->table->width, &odd, &ORDER_MODULUS, work->base_signs);
  terms_sum_vartime(&sum, &terms, NULL);
  lanes_sum(&sum);
  if (work->scalars[0].word[0] % 2 == 0)
    point_add_signed_niels(&sum, entry_unpack(&space, key), digit_mask((digit){0} + !work->base_signs));
  first_lane_store(work->out, &sum);
  return ENGINE_BIT;
}
