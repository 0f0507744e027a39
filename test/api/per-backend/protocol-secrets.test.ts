/** An OPRF leaves none of its own points behind, and the manual's server gives away nothing of its key. */
import { readFileSync } from 'node:fs';
import { oprf, poprf, voprf } from 'curvelanes/oprf';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { fromRoot } from '../../../scripts/lib/paths.ts';
import { hex, seeded, toBytes } from '../../support/bytes.ts';
import { hashedGroups, oprfGroups } from '../../support/hashing.ts';
import { holds, recordArrays } from '../../support/spies.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

describe.each(oprfGroups)('an OPRF on $id', ({ group, oprfs }) => {
  const [input, info] = [seeded('input', 20), seeded('info', 9)];
  const { secretKey, publicKey } = oprf(group).deriveKeyPair(seeded('seed', 32), info);

  /** The first coordinate, as the library holds it. */
  const heldOf = (point): Uint8Array =>
    group[Symbol.for('curvelanes.representatives')]?.affineOf(point).subarray(0, 32) ?? point.toBytes().subarray(1);

  /** Which of the points some array that `call` made still holds. */
  function leftBy(call: () => unknown, points): boolean[] {
    const secrets = points.flatMap((point) => [heldOf(point), point.toBytes()]);
    const arrays = recordArrays();
    call();
    const made = arrays();
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
    return secrets.map((secret) => holds(made, secret));
  }

  const hashedIn = (mode: number) =>
    group.hashToCurve(input, { dst: `HashToGroup-OPRFV1-${String.fromCharCode(mode)}-${oprfs.name}` });

  test('the search finds a point that is not wiped', () => {
    expect(leftBy(() => hashedIn(0).toBytes(), [hashedIn(0)])).toEqual([true, true]);
  });

  test.each([0, 1, 2])('in mode %i wipes the hashed point, its multiple and the unblinded point', (mode) => {
    const suite = [oprf, voprf, poprf][mode](group, info);
    const start = () => suite.blind(input, mode === 2 ? publicKey : undefined);
    const { blind, blinded, tweakedKey } = start();
    const answer = suite.blindEvaluate(secretKey, ...(mode === 1 ? [publicKey] : []), blinded);
    const evaluated = answer.evaluated ?? answer;
    const proven = [[], [blinded, publicKey, answer.proof], [blinded, answer.proof, tweakedKey]][mode];
    const finalize = () => suite.finalize(input, blind, evaluated, ...proven);
    const evaluate = () => suite.evaluate(secretKey, input);

    const points = [hashedIn(mode), group.Point.fromBytes(evaluated).multiply(group.Scalar.invert(blind))];
    if (mode < 2) points.push(hashedIn(mode).multiply(secretKey));
    for (const call of [start, finalize, evaluate]) expect(leftBy(call, points), call.name).not.toContain(true);
    expect(hex(finalize())).toBe(hex(evaluate()));
  });
});

describe("the manual's server", () => {
  const page = readFileSync(fromRoot('docs', 'protocols.md'), 'utf8');
  const [code] = /^const received = .*?^const response = .*?$/ms.exec(page);
  const serve = new Function('Point', 'key', 'request', `${code}\nreturn response;`);

  /** Encodings of points that are not of order r. */
  function strayRequests({ id, group, subject, over }): Uint8Array[] {
    const { p } = subject.row;
    const size = group.Point.BASE.toBytes().length;
    if (over || subject.form === 'weierstrass') return [new Uint8Array(size), Uint8Array.of(0)];
    if (subject.form === 'montgomery') {
      // Adding the point of order 2 inverts u.
      const { u } = group.Point.BASE.toAffine();
      let multiple = 1n;
      while (multiple % u !== 0n) multiple += p;
      return [0n, 1n, p - 1n, multiple / u].map((value) => toBytes(value, size));
    }
    const { Point } = group;
    const orderEight = '26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05';
    const small = [Point.fromBytes(id === 'ed25519' ? Buffer.from(orderEight, 'hex') : new Uint8Array(size))];
    while (!small.at(-1).is0()) small.push(small.at(-1).add(small[0]));
    expect(BigInt(small.length)).toBe(subject.row.h);
    return [...small, ...small.slice(0, -1).map((point) => point.add(Point.BASE))].map((point) => point.toBytes());
  }

  test.each(hashedGroups)('on $id answers a point of order r, and no other', (each) => {
    const { Point, Scalar } = each.group;
    const key = Scalar.reduce(seeded('server', 32));
    expect(page).toContain(`\`${each.id}\``);
    expect(hex(serve(Point, key, Point.BASE.toBytes()))).toBe(hex(Point.BASE.multiply(key).toBytes()));
    for (const request of strayRequests(each))
      expect(() => serve(Point, key, request), hex(request)).toThrow(/^bad request|^(bytes|u) must/);
  });
});
