/** Calls on every curve, as data that another Node can replay, each with its answer from PARI/GP or the reference. */
import { REQUEST_BYTES } from '../../native/abi/frame.ts';
import { flipBit, range, seeded } from '../support/bytes.ts';
import { bip340Reference } from '../support/reference/bip340.ts';
import { table } from '../support/table.ts';
import { affineOf, multiplesOn } from '../support/vectors.ts';

export interface Step {
  /** A function of the curve, or one of replay.cjs's own. */
  readonly call: string;
  readonly given: readonly unknown[];
  readonly answer: unknown;
  /** The method that must run, and on how many items. */
  readonly runs?: readonly [method: string, count: number];
}

/** Fills the widest lanes that qemu has, and leaves one over. */
const BATCH = 5;
/** Enough for buckets on every kernel. */
const TERMS = 64;

function multiples({ id, form, row, group }): Step[] {
  const pointOf = form === 'montgomery' ? (u: string) => ({ u: BigInt(u) }) : affineOf;
  const cases = multiplesOn(id).cases.map(({ k, P, kP }) => ({ given: [pointOf(P), BigInt(k)], answer: pointOf(kP) }));
  const steps = cases.map((known) => ({ call: 'multiply', ...known }));
  const last = steps.pop();
  steps.push({ ...last, runs: [{ weierstrass: 'multiply', edwards: 'multiply', montgomery: 'ladder' }[form], 1] });
  if (form === 'montgomery') return steps;
  const scalars = range(TERMS).map((i) => (row.r - 1n) / BigInt(i + 2));
  const total = group.base(scalars.reduce((a, b) => a + b) % row.r);
  const sum = form === 'weierstrass' ? total : total.toAffine();
  return [
    ...steps,
    { ...last, call: 'multiplyUnsafe', runs: ['wnaf_vartime', 1] },
    { call: 'msmOfBase', given: [scalars], answer: sum, runs: ['buckets_vartime', TERMS] },
  ];
}

/** Each call alone, in a good batch, and in one with bad items among the good. */
function schemes({ form, samples, badKeys, reference }): Step[] {
  const all = samples(BATCH);
  const short = new Uint8Array(3);
  const calls = {
    getPublicKey: {
      item: (s) => s.secretKey,
      given: (s) => [s.secretKey],
      answer: (s) => s.publicKey,
      spoil: (s) => ({ ...s, secretKey: short }),
      method: 'fixed_base',
    },
    deriveSecret: {
      item: (s) => ({ secretKey: s.secretKey, publicKey: s.peerKey }),
      given: (s) => [s.secretKey, s.peerKey],
      answer: (s) => s.shared,
      spoil: (s) => ({ ...s, peerKey: badKeys[0] }),
      method: { weierstrass: 'multiply', montgomery: 'ladder' }[form],
    },
    sign: {
      item: (s) => ({ message: s.message, secretKey: s.secretKey, ...s.fixed }),
      given: (s) => [s.message, s.secretKey, s.fixed.auxRand ?? s.fixed],
      answer: (s) => s.signature,
      spoil: (s) => ({ ...s, secretKey: short }),
      method: 'fixed_base',
    },
    verify: {
      item: ({ signature, message, publicKey }) => ({ signature, message, publicKey }),
      given: (s) => [s.signature, s.message, s.publicKey],
      answer: () => true,
      spoil: (s) => ({ ...s, signature: flipBit(s.signature, 4 * s.signature.length + 9) }),
    },
  };
  const steps = Object.entries(calls).flatMap(([call, { item, given, answer, spoil, method }]): Step[] => {
    if (call === 'deriveSecret' && !reference.deriveSecret) return [];
    const refusal = call === 'verify' ? false : null;
    const isBad = (i: number) => i % 3 === 0;
    return [
      { call, given: given(all[0]), answer: answer(all[0]), runs: method && [method, 1] },
      { call: `${call}Each`, given: [all.map(item)], answer: all.map(answer), runs: method && [method, BATCH] },
      {
        call: `${call}EachAsync`,
        given: [all.map((s, i) => item(isBad(i) ? spoil(s) : s))],
        answer: all.map((s, i) => (isBad(i) ? refusal : answer(s))),
      },
    ];
  });
  return [...steps, { call: 'verifyWithTable', given: calls.verify.given(all[1]), answer: true }];
}

function recovery({ reference, samples }): Step[] {
  const items = samples(BATCH).map(({ message, secretKey }) => ({
    message,
    signature: reference.sign(message, secretKey, { format: 'recovered' }),
  }));
  return [{ call: 'recoverEach', given: [items], answer: samples(BATCH).map(({ publicKey }) => publicKey) }];
}

/** Each hash, streamed; and enough signatures for one combined check. */
function longInputs({ reference, sample, samples }): Step[] {
  const { secretKey, fixed } = sample();
  const message = seeded('streamed', REQUEST_BYTES + 1);
  const items = samples(BATCH).map(({ signature, message, publicKey }) => ({ signature, message, publicKey }));
  return [
    { call: 'sign', given: [message, secretKey, fixed], answer: reference.sign(message, secretKey, fixed) },
    { call: 'verifyEach', given: [range(TERMS).map((i) => items[i % BATCH])], answer: range(TERMS).map(() => true) },
  ];
}

function schnorrSteps({ group, samples }): Step[] {
  const reference = bip340Reference(group);
  const signed = samples(BATCH).map(({ secretKey, message }, i: number) => {
    const fixed = { auxRand: seeded(`aux ${i}`, 32) };
    const signature = reference.sign(message, secretKey, fixed.auxRand);
    return { secretKey, message, fixed, signature, publicKey: reference.getPublicKey(secretKey) };
  });
  return schemes({ form: 'weierstrass', samples: () => signed, badKeys: [], reference });
}

export const scenarios = table.flatMap((subject) => {
  const { id, form, family, entry } = subject;
  const place = { family, entry: entry.replace('curvelanes/', '') };
  const steps = [
    ...multiples(subject),
    ...schemes(subject),
    ...(form === 'weierstrass' ? recovery(subject) : []),
    ...(['ed25519', 'ed448', 'p256'].includes(id) ? longInputs(subject) : []),
  ];
  const schnorr = id === 'secp256k1' ? [{ ...place, id: 'schnorr', steps: schnorrSteps(subject) }] : [];
  return [{ ...place, id, steps }, ...schnorr];
});
