/** On a build for tests, which lets them choose what a release derives by hashing: SM2's nonce, and a map's elements. */
import { describe, expect, test } from 'vitest';
import { FLAG, HASH, STATUS } from '../../../native/abi/frame.ts';
import { familyOf } from '../../../native/generator/families.ts';
import { divide, modulo, roots } from '../../../native/generator/integers.ts';
import type { Output } from '../../../native/generator/output.ts';
import { elligatorConstants, SUITES, swuConstants } from '../../../native/generator/suites.ts';
import { buildCopy, loadCopy, wrapScheme } from '../../../scripts/lib/package-copy.ts';
import { fromRoot } from '../../../scripts/lib/paths.ts';
import { concat, fromBigEndian, fromHex, range, seededBelow, toBigEndian, toNumber } from '../../support/bytes.ts';
import { curveGroups, groupCalled } from '../../support/hashing.ts';
import { nativeKernels } from '../../support/machine.ts';
import { everySubject } from '../../support/subjects.ts';
import { conformanceSuite, given } from '../../support/suites.ts';

const DIST = fromRoot('build', 'chosen-inputs');

/** RFC 9380, section 8. */
const ELEMENT_BYTES = { p256: 48, p384: 72, p521: 98, secp256k1: 48, x25519: 48, x448: 84 };

function apply(output: Output): void {
  wrapScheme(output, 'scheme/sm2dsa.h', '../test/package/variants/chosen_nonce.h');
  wrapScheme(output, 'scheme/map.h', '../test/package/variants/chosen_elements.h');
}

const built = await buildCopy(DIST, ['sm2', ...Object.keys(SUITES)].map(familyOf), {
  amendment: { name: 'chosen', apply },
});

const kernels = { native: nativeKernels, wasm: ['wasm'] };

for (const kind of ['native', 'wasm'] as const) {
  given(built.includes(kind), 'This needs a C compiler, or for wasm `npm run toolchain`').describe(kind, () => {
    describe.each(kernels[kind])('on %s', (kernel) => {
      const moduleCalled = (name: string) => loadCopy(DIST, kernel)(`./family/${name}.js`).familyModule;
      describe('SM2', () => testNonces(moduleCalled));
      describe('the maps', () => testMaps(moduleCalled));
    });
  });
}

function testNonces(moduleCalled): void {
  const { row, group } = everySubject.find(({ id }) => id === 'sm2');
  const n = row.r;
  const [d, k] = [seededBelow('sm2 key', n), seededBelow('nonce', n)];
  const bytesOf = (value: bigint) => toBigEndian(value, 32);
  const sign = (secretKey, nonce, message, options, skipped = 0) =>
    moduleCalled('sm2').one('sm2Sign', [secretKey, undefined, undefined, nonce, message, Uint8Array.of(skipped)], {
      hash: HASH.sm3,
      curve: 0,
      ...options,
    });

  for (const file of ['sm2', 'sm2-openssl']) {
    conformanceSuite(file, file, (vectors) => {
      test.each(vectors)('%#', (vector) => {
        const [context, message, d, k] = ['id', 'msg', 'd', 'k'].map((name) => fromHex(vector[name]));
        expect(sign(d, k, message, { flags: 0, context })).toEqual(fromHex(vector.r + vector.s));
      });
    });
  }

  test.each([
    ['r = 0', 0n],
    ['r + k = n', n - k],
    ['s = 0', divide(k, d, n)],
  ])('takes another nonce if %s', (_, r) => {
    const e = modulo(r - group.base(k).x, n);
    const [first, signature] = [0, 1].map((skipped) =>
      sign(bytesOf(d), bytesOf(k), bytesOf(e), { flags: FLAG.digest }, skipped),
    );
    expect(first).toBe(STATUS.retry);
    const [newR, s] = [0, 32].map((start) => fromBigEndian(signature.subarray(start, start + 32)));
    expect((e + group.base((s + (newR + s) * d) % n).x) % n).toBe(newR);
  });
}

function testMaps(moduleCalled): void {
  /** For each list of one or two integers: the coordinates of the sum of their images, with the cofactor cleared. */
  function mapped({ family, form }, lists: bigint[][]): bigint[][] {
    const flags = (lists[0].length === 1 ? FLAG.single : 0) | (form === 'montgomery' ? FLAG.montgomery : 0);
    const rows = lists.map((list) => [concat(...list.map((u) => toBigEndian(u, ELEMENT_BYTES[family.name])))]);
    const read = form === 'weierstrass' ? fromBigEndian : toNumber;
    const size = Math.ceil(family.curves[0].p.toString(2).length / 8);
    return moduleCalled(`${family.name}_map`)
      .each('pointsHash', rows, { flags, outputBytes: 2 * size })
      .map((bytes) => (form === 'montgomery' ? [0] : [0, size]).map((start) => read(bytes.slice(start, start + size))));
  }

  conformanceSuite('RFC 9380', 'rfc9380', (vectors) => {
    const numbers = (texts: string[]) => texts.map((text) => BigInt(`0x${text}`));
    test.each(curveGroups)('$id', ({ id, subject }) => {
      for (const ending of ['RO_', 'NU_']) {
        const cases = vectors.filter(({ curve, suite }) => curve === id && suite.endsWith(ending));
        expect(cases).toHaveLength(5);
        // This many fill every lane.
        const batch = range(19).map((i) => cases[i % cases.length]);
        const elements = batch.map(({ u }) => numbers(u));
        const coordinates = subject.form === 'montgomery' ? 1 : 2;
        expect(mapped(subject, elements)).toEqual(batch.map(({ P }) => numbers(P.slice(0, coordinates))));
      }
    });
  });

  const plain = (point) => Object.values(point.toAffine());
  const rootsOf = (numerator: bigint, denominator: bigint, p: bigint) => roots(divide(numerator, denominator, p), p);

  /** Zero, and its other form p; where a denominator 1 + Zu² is zero; and the largest input. */
  function edgesOf({ row: { p }, form, family }): bigint[] {
    const z = form === 'weierstrass' ? swuConstants(family.curves[0]).z : elligatorConstants(family).Z;
    return [0n, p, 1n, p - 1n, ...rootsOf(-1n, z, p), 2n ** 384n - 1n];
  }

  /** The u whose image on the Montgomery curve has s = ±1, where the maps to the Edwards curves divide by zero. */
  function polesOf({ row: { p }, family }): bigint[] {
    const { J, Z } = elligatorConstants(family);
    return [1n, -1n].flatMap((s) => [s, -s - J]).flatMap((first) => rootsOf(-J - first, Z * first, p));
  }

  test.each(curveGroups.filter(({ hasher }) => hasher))('exceptional inputs of $id', ({ hasher, subject }) => {
    const { p } = subject.row;
    const inputs = [...edgesOf(subject), ...(subject.form === 'edwards' ? polesOf(subject) : [])];
    const image = (u: bigint) => hasher.mapToCurve(u % p);
    expect(
      mapped(
        subject,
        inputs.map((u) => [u]),
      ),
    ).toEqual(inputs.map((u) => plain(image(u))));
    // The two images are then equal, or on a Weierstrass curve opposite.
    const u = seededBelow('u', p);
    const pairs = [
      [u, u],
      [u, p - u],
      [0n, u],
    ];
    expect(mapped(subject, pairs)).toEqual(pairs.map(([a, b]) => plain(image(a).add(image(b)))));
  });

  test.each(['x25519', 'x448'])('exceptional inputs of %s', (id) => {
    const { subject } = groupCalled(id);
    const { p, h, A } = subject.row;
    const { Z } = elligatorConstants(subject.family);
    const inputs = [...edgesOf(subject), ...polesOf(subject), seededBelow('u', p)];
    // Section 6.7.1, and then doublings of (s : 1).
    const expected = inputs.map((u) => {
      const first = modulo(1n + Z * u * u, p) === 0n ? -A : divide(-A, 1n + Z * u * u, p);
      const isSquare = roots(modulo(first ** 3n + A * first ** 2n + first, p), p).length > 0;
      let [s, z] = [isSquare ? first : -first - A, 1n];
      for (let i = 1n; i < h; i *= 2n)
        [s, z] = [(s * s - z * z) ** 2n % p, (4n * s * z * (s * s + A * s * z + z * z)) % p];
      return [z === 0n ? 0n : divide(s, z, p)];
    });
    expect(
      mapped(
        subject,
        inputs.map((u) => [u]),
      ),
    ).toEqual(expected);
  });
}
