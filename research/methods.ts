/** The papers' methods that lose to the shipped ones, each with its code in the top byte of a request's flags. */
export const COMPARED = {
  /** On a Weierstrass curve: the shipped window, with no endomorphism. */
  window: 1,
  /** Renes et al., throughout or with Jacobian doublings (their remark 3). */
  complete: 2,
  complete_with_jacobian_doublings: 3,
  /** Bos et al., with algorithm 12 or 11. These need a = −3. */
  chudnovsky: 4,
  chudnovsky_merged: 5,
  /** Bos et al.'s comb, for the base point only. The masked additions need a = −3. */
  comb_masked: 6,
  comb_complete: 7,
  /** Faz-Hernández et al., sections 3.2 and 3.3, on a Weierstrass curve with an endomorphism. */
  glv_sac: 8,
  /** Nath and Sarkar, tables 6 and 8, in place of the comb for a Montgomery public key. */
  base_ladder: 9,
  /** Their maa in four full words, tables 7 and 8, in place of the ladder and of the comb. */
  word_ladder: 10,
  word_base_ladder: 11,
  /** Faz-Hernández et al., sections 3.2 and 5.4, in place of ted127's GLV-SAC with one table. */
  partitioned_glv: 12,
  parts_in_lanes: 13,
  /** Bos et al., algorithm 16, and Faz-Hernández et al., algorithm 12, in place of the comb's unified additions. */
  mixed_comb: 14,
  plain_comb: 15,
} as const;

export type ComparedName = keyof typeof COMPARED;

/** Among a response's engine bits: a compared method ran. */
export const COMPARED_BIT = 0x8000_0000;
