/** The vectors of RFC 9380, 9496 and 9497 and of SM2, alone and in batches that fill every lane. */
import { oprf, poprf, voprf } from 'curvelanes/oprf';
import { sm2dsa } from 'curvelanes/sm2';
import { expect, test } from 'vitest';
import { HASH } from '../../../native/abi/frame.ts';
import { concat, fromBigEndian, fromHex, hex, range, toBigEndian, toBytes, toNumber } from '../../support/bytes.ts';
import { expectError } from '../../support/errors.ts';
import { curveGroups, groupCalled, oprfGroups, ristrettoGroups } from '../../support/hashing.ts';
import { familyModules } from '../../support/subjects.ts';
import { conformanceSuite, nonEmpty } from '../../support/suites.ts';

const number = (text: string): bigint => BigInt(`0x${text}`);
const inLanes = (list) => range(19).map((i) => nonEmpty(list)[i % list.length]);

conformanceSuite('RFC 9380', 'rfc9380', (vectors) => {
  test.each(curveGroups)('$id', ({ id, group, subject }) => {
    const coordinates = (point) => Object.values(point.toAffine());
    const expected = ({ P }) => P.slice(0, subject.form === 'montgomery' ? 1 : 2).map(number);
    for (const [ending, call] of Object.entries({ RO_: 'hashToCurve', NU_: 'encodeToCurve' })) {
      const cases = vectors.filter(({ curve, suite }) => curve === id && suite.endsWith(ending));
      expect(cases).toHaveLength(5);
      const options = { dst: fromHex(cases[0].dst) };
      expect(cases.map(({ msg }) => coordinates(group[call](fromHex(msg), options)))).toEqual(cases.map(expected));
      const batch = inLanes(cases);
      if (ending === 'NU_') continue;
      const messages = batch.map(({ msg }) => fromHex(msg));
      expect(group.hashToCurveEach(messages, options).map(coordinates)).toEqual(batch.map(expected));
    }
  });
});

conformanceSuite("RFC 9380's expanders", 'rfc9380-expand', (vectors) => {
  test.each(Object.entries({ 'SHA-256': 'p256', 'SHA-512': 'x25519', SHAKE256: 'x448' }))('%s', (name, family) => {
    // A long tag is shortened before it reaches a kernel, and `dst_prime` has the result.
    for (const { dst_prime, msg, length, out } of nonEmpty(vectors.filter(({ hash }) => hash === name))) {
      const options = { flags: 0, context: fromHex(dst_prime).subarray(0, -1), outputBytes: length };
      const row = [Uint8Array.of(length), fromHex(msg)];
      expect(hex(familyModules[`${family}_map`].one('messageExpand', row, options))).toBe(out);
    }
  });

  test('a tag longer than 255 bytes', () => {
    const { group } = groupCalled('p256');
    const { dst, dst_prime } = vectors.find(({ hash, dst }) => hash === 'SHA-256' && dst.length > 510);
    const hashed = (tag: string) => group.hashToScalar(Uint8Array.of(1), { dst: fromHex(tag) });
    expect(hashed(dst)).toEqual(hashed(dst_prime.slice(0, -2)));
  });
});

conformanceSuite('RFC 9496', 'rfc9496', (vectors) => {
  test.each(ristrettoGroups)('$id', ({ id, group: { Point } }) => {
    const ofType = (name: string) => nonEmpty(vectors.filter(({ group, type }) => group === id && type === name));
    let sum = Point.ZERO;
    for (const { k, element } of ofType('multiple')) {
      const decoded = Point.fromBytes(fromHex(element));
      const ways = [sum, decoded, Point.BASE.multiply(BigInt(k)), Point.BASE.multiplyUnsafe(BigInt(k))];
      for (const point of ways) expect([hex(point.toBytes()), point.equals(decoded)]).toEqual([element, true]);
      sum = sum.add(Point.BASE);
      expect(sum.equals(decoded)).toBe(false);
    }
    for (const { element } of ofType('invalid'))
      expectError(() => Point.fromBytes(fromHex(element)), 'INVALID_PUBLIC_KEY');
    for (const { input, element } of ofType('map'))
      expect(hex(Point.fromUniformBytes(fromHex(input)).toBytes())).toBe(element);

    // A key of 1 gives back each element that decodes, but for the identity.
    const list = [...ofType('multiple'), ...ofType('invalid')];
    const answers = oprf(groupCalled(id).group).blindEvaluateEach(
      toBytes(1n, list[0].element.length / 2),
      list.map(({ element }) => fromHex(element)),
    );
    expect(answers.map(hex)).toEqual(list.map(({ k, element }) => (k ? element : null)));
  });
});

conformanceSuite('RFC 9497', 'rfc9497', (vectors) => {
  const cases = oprfGroups.flatMap((each) => ['oprf', 'voprf', 'poprf'].map((name, mode) => ({ ...each, name, mode })));

  test.each(cases)('$id $name', ({ group, subject, over, name, mode }) => {
    /** noble's mapping takes a seed mod r − 1, and adds 1. */
    const drawing = (scalar: string) => (length: number) =>
      over ? toBytes(toNumber(fromHex(scalar)) - 1n, length) : toBigEndian(fromBigEndian(fromHex(scalar)) - 1n, length);

    for (const vector of nonEmpty(vectors.filter((each) => each.curve === subject.id && each.mode === mode))) {
      const calls = { oprf, voprf, poprf }[name](group, fromHex(vector.info));
      const { secretKey, publicKey } = calls.deriveKeyPair(fromHex(vector.seed), fromHex(vector.key_info));
      expect([hex(secretKey), mode === 0 ? '' : hex(publicKey)]).toEqual([vector.private, vector.public]);
      const items = vector.input.map(fromHex).map((input, i) => ({
        input,
        ...calls.blind(input, ...(name === 'poprf' ? [publicKey] : []), drawing(vector.blind[i])),
        evaluated: fromHex(vector.evaluated[i]),
      }));
      const column = (field: string) => items.map((item) => item[field]);
      expect([column('blind').map(hex), column('blinded').map(hex)]).toEqual([vector.blind, vector.blinded]);
      expect(items.map(({ input }) => hex(calls.evaluate(secretKey, input)))).toEqual(vector.output);

      if (name === 'oprf') {
        const [{ input, blind, blinded, evaluated }] = items;
        expect(calls.blindEvaluate(secretKey, blinded)).toEqual(evaluated);
        expect(calls.blindEvaluateEach(secretKey, inLanes([blinded]))).toEqual(inLanes([evaluated]));
        expect([hex(calls.finalize(input, blind, evaluated))]).toEqual(vector.output);
        continue;
      }
      const keys = name === 'voprf' ? [secretKey, publicKey] : [secretKey];
      const { evaluated, proof } = calls.blindEvaluateBatch(...keys, column('blinded'), drawing(vector.proof_r));
      expect([evaluated.map(hex), hex(proof)]).toEqual([vector.evaluated, vector.proof]);
      const checks = name === 'voprf' ? [publicKey, proof] : [proof, items[0].tweakedKey];
      expect(calls.finalizeBatch(items, ...checks).map(hex)).toEqual(vector.output);
    }
  });
});

for (const file of ['sm2', 'sm2-openssl']) {
  conformanceSuite(`SM2: ${file}`, file, (vectors) => {
    test.each(vectors)('%#', (vector) => {
      const [id, message, d] = ['id', 'msg', 'd'].map((name) => fromHex(vector[name]));
      const [signature, publicKey] = [fromHex(vector.r + vector.s), fromHex(`04${vector.qx}${vector.qy}`)];
      expect(sm2dsa.verify(signature, message, publicKey, { id })).toBe(true);
      const items = inLanes([message, concat(message, d)].map((text) => ({ signature, message: text, publicKey })));
      expect(sm2dsa.verifyEach(items, { id })).toEqual(inLanes([true, false]));
    });
  });
}

conformanceSuite('SM3', 'sm3', (vectors) => {
  test('every example', () => {
    for (const { msg, digest } of vectors) {
      const row = [undefined, undefined, fromHex(msg)];
      expect(hex(familyModules.sm2.one('hashUpdate', row, { flags: 0, hash: HASH.sm3 }).subarray(344, 376))).toBe(
        digest,
      );
    }
  });
});
