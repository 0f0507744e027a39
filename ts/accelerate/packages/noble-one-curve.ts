/** `@noble/ed25519` and `@noble/secp256k1`. They keep their own hashing, nonces, checks and verdicts. */
import knownEd25519 from '../known/noble-ed25519.json' with { type: 'json' };
import knownSecp256k1 from '../known/noble-secp256k1.json' with { type: 'json' };
import { instead, type Package, type Splice } from '../package.ts';

type Place = Omit<Splice, 'file'>;

/** The first major release has two builds under `lib`, and the later ones have one module. */
const [FIRST_BUILDS, LATER_BUILD] = [['lib/index.js', 'lib/esm/index.js'], 'index.js'];

const splicesOf = (lastOfFirst: string, first: Place[], later: Place[]): Splice[] => [
  ...FIRST_BUILDS.flatMap((file) => first.map((place) => ({ file, to: lastOfFirst, ...place }))),
  ...later.map((place) => ({ file: LATER_BUILD, from: '2.0.0', ...place })),
];

/** At the top of a function. `point` makes the package's point from the affine `answer`. */
const returning = (point: string, call: string): string =>
  `$& { const answer = ${call}; if (answer) return ${point}; }`;

const AFFINE = 'new Point(answer.x, answer.y)';

/** Some sizes of window make the first major release throw, so a point that a program gave one stays with it. */
const affineMultiply = (curve: string, more = ''): Place => ({
  find: / multiply\(scalar\) \{(?=\s+return \w+Point\.fromAffine\(this\))/,
  put: returning(AFFINE, `(this._WINDOW_SIZE ?? 8) === 8 && H.multiply(${curve}, this, scalar${more})`),
  secret: true,
});

function multiply(curve: string): Place[] {
  const [find, point] = [/ mul(?:tiply)?\(n, safe = true\) \{/, 'Point.fromAffine(answer)'];
  return [
    { find, put: returning(point, `safe && H.multiply(${curve}, this, n)`), secret: true },
    { find, put: returning(point, `!safe && H.sum(${curve}, [this], [n])`) },
  ];
}

const EDWARDS_ROOT: Place = { find: /(?<=value: x \} = )uvRatio\(u, v\)/, put: instead('H.edwardsRoot(C.ed25519, y)') };

export const nobleEd25519: Package = {
  name: '@noble/ed25519',
  releases: ['1.7.1', '1.7.3', '1.7.5', '2.0.0', '2.1.0', '2.2.3', '2.3.0', '3.0.0', '3.0.1', '3.1.0', '3.2.0'],
  files: [...FIRST_BUILDS, LATER_BUILD],
  hooks: 'one-curve-hooks',
  known: knownEd25519,
  splices: splicesOf(
    '1.7.5',
    [
      // The additions of 1.7.3 and before can go wrong outside the subgroup, so the hooks take only points in it.
      affineMultiply('C.ed25519', ', true'),
      {
        find: / multiplyUnsafe\(scalar\) \{(?=\s+let n)/,
        put: returning(`ExtendedPoint.fromAffine(${AFFINE})`, 'H.sum(C.ed25519, [this], [scalar], true)'),
      },
      EDWARDS_ROOT,
      { find: /const x_1 = u;/, put: returning('answer', 'H.ladder(C.x25519, u, k)'), secret: true },
    ],
    [...multiply('C.ed25519'), EDWARDS_ROOT],
  ),
};

const inverseOf = (scalar: string): Place => ({
  find: new RegExp(`(?<=const \\w+ = )inv(?:ert)?\\(${scalar}, [nN]\\)`),
  put: instead(`H.invert(C.secp256k1, ${scalar})`),
});

const INVERSES: Place[] = [{ ...inverseOf('k'), secret: true }, inverseOf('s'), inverseOf('radj')];
const ROOT = 'H.otherCoordinate(C.secp256k1, x)';

export const nobleSecp256k1: Package = {
  name: '@noble/secp256k1',
  releases: ['1.7.1', '1.7.2', '2.0.0', '2.1.0', '2.2.3', '2.3.0', '3.0.0', '3.1.0', '3.2.0'],
  files: [...FIRST_BUILDS, LATER_BUILD],
  hooks: 'one-curve-hooks',
  known: knownSecp256k1,
  splices: splicesOf(
    '1.7.2',
    [
      affineMultiply('C.secp256k1'),
      {
        find: / multiplyAndAddUnsafe\(Q, a, b\) \{/,
        put: returning(AFFINE, 'Q instanceof Point && H.sum(C.secp256k1, [this, Q], [a, b])'),
      },
      { find: /(?<=let y = )sqrtMod\(y2\)/, put: instead(ROOT) },
      ...INVERSES,
    ],
    [
      ...multiply('C.secp256k1'),
      { find: /(?<=let y = )sqrt\((?:crv|curve)\(x\)\)/, put: instead(ROOT), to: '2.2.3' },
      // This skips the loop that takes the power.
      {
        find: /let r = 1n;(?=\s+(?:\/\/.*\s+)*for \(let num = c,)/,
        put: `const root = ${ROOT}; let r = root ?? 1n; if (!root)`,
        from: '2.3.0',
      },
      ...INVERSES,
    ],
  ),
};
