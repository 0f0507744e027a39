/** `schnorr`, in the shape of the other subjects. */
import { schnorr } from 'curvelanes/secp256k1';
import { range, seeded } from '../bytes.ts';
import { depthOf } from '../depth.ts';
import { bip340Reference } from '../reference/bip340.ts';
import { badPairs } from './points.ts';
import { subjectsCalled } from './subjects.ts';

const [{ group, familyModule, badSecrets, reference: ecdsa }] = subjectsCalled('secp256k1');
const bip340 = bip340Reference(group);
const reference = { ...bip340, sign: (message, secretKey, { auxRand }) => bip340.sign(message, secretKey, auxRand) };

const distinct = range(7).map((i) => {
  const secretKey = ecdsa.secretKeyFrom(seeded(`schnorr key ${i}`, 32));
  const [message, fixed] = [seeded(`schnorr message ${i}`, 16 * i), { auxRand: seeded(`schnorr aux ${i}`, 32) }];
  const signature = reference.sign(message, secretKey, fixed);
  return { secretKey, publicKey: reference.getPublicKey(secretKey), message, fixed, signature };
});
const sample = (i = 0) => distinct[i % distinct.length];

export const schnorrSubject = {
  ...{ id: 'schnorr', curve: schnorr, group, familyModule, reference, badSecrets, sample },
  samples: (count: number) => range(count).map((i) => sample(i)),
  badKeys: [badPairs(group)[0].x, group.p].map(group.Fp.toBytes),
  ...depthOf('schnorr'),
};
