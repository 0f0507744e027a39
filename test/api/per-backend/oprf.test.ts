/** RFC 9497's modes beside noble's, with each side ours in turn; and what they must refuse. */
import { oprf, poprf, voprf } from 'curvelanes/oprf';
import { p256 } from 'curvelanes/p256';
import { describe, expect, test } from 'vitest';
import { flipBit, range, seeded, toBytes } from '../../support/bytes.ts';
import { quickly } from '../../support/depth.ts';
import { expectError } from '../../support/errors.ts';
import { groupCalled, oprfGroups } from '../../support/hashing.ts';

const info = seeded('info', 9);
const inputs = [seeded('input', 20), new Uint8Array()];

/** Each mode's three steps, on a list, in one shape. */
const STEPS = {
  oprf: {
    blind: (calls, input) => calls.blind(input),
    serve: (calls, { secretKey }, blinded) => ({
      evaluated: blinded.map((each) => calls.blindEvaluate(secretKey, each)),
    }),
    finish: (calls, items) => items.map(({ input, blind, evaluated }) => calls.finalize(input, blind, evaluated)),
  },
  voprf: {
    blind: (calls, input) => calls.blind(input),
    serve: (calls, { secretKey, publicKey }, blinded) => calls.blindEvaluateBatch(secretKey, publicKey, blinded),
    finish: (calls, items, proof, publicKey) => calls.finalizeBatch(items, publicKey, proof),
  },
  poprf: {
    blind: (calls, input, publicKey) => calls.blind(input, publicKey),
    serve: (calls, { secretKey }, blinded) => calls.blindEvaluateBatch(secretKey, blinded),
    finish: (calls, items, proof) => calls.finalizeBatch(items, proof, items[0].tweakedKey),
  },
};

function exchange(mode: string, client, server, keys, list = inputs) {
  const { blind, serve } = STEPS[mode];
  const items = list.map((input) => ({ input, ...blind(client, input, keys.publicKey) }));
  const { evaluated, proof } = serve(
    server,
    keys,
    items.map(({ blinded }) => blinded),
  );
  return { items: items.map((item, i) => ({ ...item, evaluated: evaluated[i] })), proof };
}

describe.each(quickly(oprfGroups, ['p256', 'ristretto255'], ({ id }) => id))('$id', ({ group, oprfs, over }) => {
  const { Point, Scalar } = group;
  const identity = over ? Point.ZERO.toBytes() : Uint8Array.of(0);

  describe.each(Object.keys(STEPS))('%s', (mode) => {
    const [ours, theirs] = [
      { oprf, voprf, poprf }[mode](group, info),
      mode === 'poprf' ? oprfs.poprf(info) : oprfs[mode],
    ];
    const keys = theirs.deriveKeyPair(seeded('seed', 32), info);
    const { blind, serve, finish } = STEPS[mode];

    test('gives the same outputs whichever side is ours', () => {
      expect(ours.deriveKeyPair(seeded('seed', 32), info)).toEqual(keys);
      const outputs = inputs.map((input) => ours.evaluate(keys.secretKey, input));
      for (const [client, server] of [
        [ours, theirs],
        [theirs, ours],
      ]) {
        const { items, proof } = exchange(mode, client, server, keys);
        expect(finish(client, items, proof, keys.publicKey)).toEqual(outputs);
      }
    });

    test('reads an rng as noble does, and otherwise never repeats itself', () => {
      const before = mode === 'poprf' ? [inputs[0], keys.publicKey] : [inputs[0]];
      for (const rng of [0, 255].map((byte) => (length: number) => new Uint8Array(length).fill(byte)))
        expect(ours.blind(...before, rng)).toEqual(theirs.blind(...before, rng));
      expectError(() => ours.blind(...before, () => new Uint8Array(5)), 'INVALID_ARGUMENT', 'rng');
      const [first, second] = range(2).map(() => ours.blind(...before));
      expect(first.blind).not.toEqual(second.blind);
      const { secretKey, publicKey } = ours.generateKeyPair();
      expect(Point.BASE.multiply(secretKey).toBytes()).toEqual(publicKey);
      if (mode !== 'oprf')
        expect(serve(ours, keys, [first.blinded]).proof).not.toEqual(serve(ours, keys, [first.blinded]).proof);
    });

    test('refuses the identity, bad keys and long inputs', () => {
      const { items, proof } = exchange(mode, ours, ours, keys);
      const others = [identity, items[0].blinded.map(() => 0xff), ...(over ? [] : [Point.BASE.toBytes(false)])];
      for (const bad of others) {
        expectError(() => serve(ours, keys, [items[0].blinded, bad]), 'INVALID_PUBLIC_KEY', 'blinded');
        const spoiled = items.with(1, { ...items[1], evaluated: bad });
        expectError(() => finish(ours, spoiled, proof, keys.publicKey), 'INVALID_PUBLIC_KEY', 'evaluated');
      }
      for (const secretKey of [0, 0xff].map((byte) => keys.secretKey.map(() => byte)).concat(keys.secretKey.slice(1)))
        expectError(() => serve(ours, { ...keys, secretKey }, [items[0].blinded]), 'INVALID_SECRET_KEY');
      const unblinded = items.with(0, { ...items[0], blind: items[0].blind.map(() => 0) });
      expectError(() => finish(ours, unblinded, proof, keys.publicKey), 'INVALID_ARGUMENT', 'blind');
      expectError(() => blind(ours, new Uint8Array(65_536), keys.publicKey), 'INVALID_ARGUMENT', '65535');
      const longest = exchange(mode, ours, ours, keys, [seeded('longest', 65_535)]);
      expect(finish(ours, longest.items, longest.proof, keys.publicKey)).toEqual(
        finish(theirs, longest.items, longest.proof, keys.publicKey),
      );
    });

    if (mode !== 'oprf')
      test('a proof fails with any byte changed, for another key, or in another order', () => {
        const { items, proof } = exchange(mode, ours, ours, keys);
        const fails = (list, given) =>
          expectError(() => finish(ours, list, given, keys.publicKey), 'INVALID_SIGNATURE');
        for (const i of proof.keys()) fails(items, flipBit(proof, 8 * i + (i % 8)));
        for (const other of [proof.slice(1), proof.map(() => 0), proof.map(() => 0xff)]) fails(items, other);
        fails(items.toReversed(), proof);
        fails(items.slice(1), proof);
        const cheating = exchange(mode, ours, ours, { ...keys, secretKey: ours.generateKeyPair().secretKey });
        fails(cheating.items, cheating.proof);
      });

    if (mode !== 'oprf')
      test('one proof covers more than a request, but not nothing or too much', () => {
        const list = range(260).map((i) => toBytes(BigInt(i), 2));
        const { items, proof } = exchange(mode, ours, ours, keys, list);
        expect(finish(ours, items, proof, keys.publicKey).at(-1)).toEqual(ours.evaluate(keys.secretKey, list.at(-1)));
        expectError(() => serve(ours, keys, []), 'INVALID_ARGUMENT', 'empty');
        expectError(() => serve(ours, keys, new Array(65_537).fill(items[0].blinded)), 'LIMIT_EXCEEDED');
      });
  });

  test('the calls for one item', () => {
    const [verifiable, partial, [input]] = [voprf(group), poprf(group, info), inputs];
    const { secretKey, publicKey } = verifiable.generateKeyPair();
    const first = verifiable.blind(input);
    const answer = verifiable.blindEvaluate(secretKey, publicKey, first.blinded);
    const finishing = [input, first.blind, answer.evaluated, first.blinded, publicKey, answer.proof];
    expect(verifiable.finalize(...finishing)).toEqual(oprfs.voprf.finalize(...finishing));
    const { blind, blinded, tweakedKey } = partial.blind(input, publicKey);
    const { evaluated, proof } = partial.blindEvaluate(secretKey, blinded);
    expect(partial.finalize(input, blind, evaluated, blinded, proof, tweakedKey)).toEqual(
      oprfs.poprf(info).evaluate(secretKey, input),
    );
  });

  test('blindEvaluateEach gives null for what is no element', () => {
    const [secretKey, good] = [Scalar.reduce(info), Point.BASE.double().toBytes()];
    const answer = oprfs.oprf.blindEvaluate(secretKey, good);
    const list = [identity, good, new Uint8Array(), good.map(() => 0xff), new Uint8Array(1 << 20), good];
    expect(oprf(group).blindEvaluateEach(secretKey, list)).toEqual([null, answer, null, null, null, answer]);
  });

  test('poprf refuses a key that cancels its info', () => {
    const framed = Uint8Array.of(...Buffer.from('Info'), 0, info.length, ...info);
    const secretKey = Scalar.negate(group.hashToScalar(framed, { dst: `HashToScalar-OPRFV1-\x02-${oprfs.name}` }));
    const calls = poprf(group, info);
    expectError(() => calls.blind(info, Point.BASE.multiply(secretKey).toBytes()), 'INVALID_PUBLIC_KEY', 'cancels');
    expectError(() => calls.blindEvaluate(secretKey, Point.BASE.toBytes()), 'INVALID_SECRET_KEY', 'cancels');
    expectError(() => calls.evaluate(secretKey, info), 'INVALID_SECRET_KEY', 'cancels');
    expectError(() => poprf(group, new Uint8Array(65_536)), 'INVALID_ARGUMENT', 'info');
  });
});

test('only the five groups have a suite', () => {
  for (const id of ['secp256k1', 'ed25519', 'x448'])
    expectError(() => oprf(groupCalled(id).group), 'UNSUPPORTED_CURVE');
  for (const other of [p256, undefined, 'p256'])
    expectError(() => oprf(other), 'INVALID_ARGUMENT', 'curvelanes/group/');
});
