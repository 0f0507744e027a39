/** The hashers, the groups of RFC 9496 and the OPRFs, under noble's names. */
import { p256, p256_hasher } from 'curvelanes/compat/noble/nist.js';
import { expect, test } from 'vitest';
import { NOBLE_PROTOCOL_EXPORTS } from '../support/adapters.ts';
import { seeded } from '../support/bytes.ts';
import { nonEmpty } from '../support/suites.ts';
import { everyCombination, oneAtATime } from './differential.ts';
import { comparing, message, messages, objectsIn, resized } from './noble-objects.ts';

const objects = await objectsIn(NOBLE_PROTOCOL_EXPORTS);
const called = (pattern: RegExp) => nonEmpty(objects.filter(({ name }) => pattern.test(name)));

test.each(called(/_hasher/))('$name', (object) => {
  const compare = comparing(object);
  const options = [undefined, {}, { DST: 'tag' }, { DST: seeded('tag', 300) }, { DST: 5 }, { DST: '' }];
  const inputs = oneAtATime(messages, options);
  for (const call of ['hashToCurve', 'encodeToCurve'].filter((name) => name in object.theirs))
    compare((hasher, ...given) => hasher[call](...given).toHex(), inputs);
  compare((hasher, ...given) => hasher.hashToScalar(...given), inputs);
  compare(({ hashToCurve, Point }) => hashToCurve(message).add(Point.BASE) instanceof Point);
  if (!object.theirs.deriveToCurve) return;
  const uniform = seeded('uniform', 2 * object.theirs.Point.Fp.BYTES);
  compare((hasher, bytes) => hasher.deriveToCurve(bytes).toHex(), everyCombination([uniform, ...resized(uniform)]));
});

test("a hasher's points are its curve's", () => expect(p256_hasher.Point).toBe(p256.Point));

test.each(called(/\d$/))('$name', (object) => {
  const compare = comparing(object);
  const { BASE, Fn } = object.theirs.Point;
  const bytes = BASE.multiply(77n).toBytes();
  const encodings = [bytes, bytes.map(() => 0), bytes.map(() => 255), ...resized(bytes)];
  compare(({ Point }, each) => String(Point.fromBytes(each)), everyCombination(encodings));
  compare(({ Point }) => [Point.Fp, Point.Fn].map(({ ORDER, BITS, BYTES, isLE }) => [ORDER, BITS, BYTES, isLE]));
  for (const method of ['multiply', 'multiplyUnsafe'])
    compare(
      ({ Point }, k) => Point.fromBytes(bytes)[method](k).toHex(),
      everyCombination([5n, 0n, Fn.ORDER - 1n, Fn.ORDER]),
    );
  compare(({ Point: { BASE, ZERO, fromHex } }) =>
    [ZERO, fromHex(BASE.double().toHex())].map((P) => [
      [P.add(BASE), P.subtract(BASE), P.negate(), P.clearCofactor()].map(String),
      [P.is0(), P.equals(BASE.add(BASE)), P.isSmallOrder(), P.isTorsionFree()],
    ]),
  );
});

test.each(called(/_oprf/))('$name', (object) => {
  const rng = (length: number) => seeded('rng', length);
  comparing(object)(({ name, oprf, voprf, poprf }) => {
    const { secretKey, publicKey } = voprf.deriveKeyPair(seeded('seed', 32), message);
    const { blind, blinded } = oprf.blind(message, rng);
    return [
      name,
      oprf.finalize(message, blind, oprf.blindEvaluate(secretKey, blinded)),
      voprf.blindEvaluate(secretKey, publicKey, blinded, rng),
      poprf(message).blindEvaluate(secretKey, blinded, rng),
    ];
  });
  comparing(object)(({ oprf }, input) => oprf.blind(input, rng), everyCombination(messages));
});
