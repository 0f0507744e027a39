/**
 * Where calls to hooks.ts go into noble's source. Each stands for one piece of arithmetic with one right answer, and
 * leaves noble's own code after it for any input that the hook declines. So noble still checks every argument, and
 * reaches every verdict and error itself. The one exception is a BIP 340 signature that verifies.
 */
import known from '../known/noble.json' with { type: 'json' };
import { first, instead, type Package, type Splice } from '../package.ts';

type Place = Omit<Splice, 'file'>;

const POINTS: Place[] = [
  { find: /class Point \{/, put: '$& static { H.adopt(this, CURVE, Fp.ORDER); }' },
  {
    find: / multiply\(scalar\) \{(?=\s+(?!\s|return this\.init))/,
    put: first('H.multiply(Point, this, scalar)'),
    secret: true,
  },
];

/** Some releases take a second point, to add to the product. */
const multiplyUnsafe = (condition = ''): Place => ({
  find: / multiplyUnsafe\((\w+)(?:, acc = Point\.ZERO)?\) \{(?=\s+(?!\s|return this\.init))/,
  put: first(`arguments.length < 2 && ${condition}H.sum(Point, [this], [$1])`),
});

const multiplyAndAdd = (condition = ''): Place => ({
  find: / multiplyAndAddUnsafe\(Q, a, b\) \{/,
  put: first(`${condition}H.sum(Point, [this, Q], [a, b])`),
});

/** On secp256k1, 1.7.0 to 1.9.1 drop a scalar's high bits in `multiplyUnsafe` if the point has a table. That stays theirs. */
const unlessTabled = (point: string): string => `!(CURVE.endo && wnaf.hasPrecomputes(${point})) && `;
const unlessOtherTabled = (point: string): string => `(${point} === Point.BASE || ${unlessTabled(point)}true) && `;

const sumOf = (point: string): Place => ({
  find: new RegExp(`Point\\.BASE\\.multiplyUnsafe\\(u1\\)\\.add\\(${point}\\.multiplyUnsafe\\(u2\\)\\)`),
  put: instead(`H.sum(Point, [Point.BASE, ${point}], [u1, u2])`),
  from: '1.9.2',
  to: '2.2.0',
});

/** These gather everything that RFC 6979's nonce depends on. The same nonce with another s would give away the key. */
const SIGNING: Place[] = [
  { find: /const bits2int = (\w+\.bits2int)\b/, put: 'const callersBits2int = $1; $&' },
  { find: /const m = h1int;/, put: '$& k2sig.inputs = { key: d, digest: m, lowS, bits2int, callersBits2int };' },
  { find: /createHmacDrbg\)?\((.*)\);/, put: '$& const answer = H.sign(Point, seed, k2sig.inputs, $1);' },
  { find: /drbg\(seed, k2sig\)/, put: '(answer ? new Signature(...answer) : $&)' },
];

const hasherOf = (id: string, Point = `${id}_Point`): Place => ({
  find: new RegExp(`createHasher(?=\\(${Point},)`),
  put: `G.hasher(G.group('${id}'), $&)`,
  from: '2.0.0',
  secret: true,
});

/** `Element` is noble's class for the group `id`, over the curve `curve`. */
function elementsOf(id: string, Element: string, curve: string, decodesFrom = '2.0.0'): Place[] {
  const group = `G.group('${id}')`;
  const reading = (hook: string): string =>
    `$& { const point = G.${hook}(${group}, ${curve}_Point, bytes); if (point) return new ${Element}(point); }`;
  const places: Place[] = [
    { find: /abytes\(bytes, (?:32|56)\);/, put: reading('decodeElement'), from: decodesFrom },
    { find: /abytes\(bytes, (?:64|112)\);/, put: reading('deriveElement'), secret: true },
    {
      find: / toBytes\(\) \{/,
      put: first(`G.encodeElement(${group}, this.ep, ${curve}_Point.CURVE())`),
      secret: true,
    },
  ];
  return [hasherOf(curve), ...places.map((place) => ({ from: '2.0.0', ...place }))];
}

const BY_FILE: Record<string, Place[]> = {
  'abstract/weierstrass.js': [
    ...POINTS,
    { ...multiplyUnsafe(), to: '1.6.0' },
    { ...multiplyUnsafe(unlessTabled('this')), from: '1.7.0', to: '1.9.1' },
    { ...multiplyUnsafe(), from: '1.9.2' },
    { ...multiplyAndAdd(), to: '1.6.0' },
    { ...multiplyAndAdd(unlessOtherTabled('this') + unlessOtherTabled('Q')), from: '1.7.0', to: '1.9.1' },
    { ...multiplyAndAdd(), from: '1.9.2', to: '1.9.8' },
    { find: / mulAddUnsafe\(a, other, b\) \{/, put: first('H.sum(Point, [this, other], [a, b])'), from: '2.3.0' },
    // noble would then spend longer on making the sum affine than on anything else.
    { find: / add\(other\) \{/, put: first('H.add(Point, this, other)'), secret: true, together: 'adding' },
    // Later releases let a caller replace the decoding of R.
    {
      find: /const prefix = \(rec & 1\)/,
      put: '{ const key = H.recover(Point, r, s, rec, h, CURVE.nByteLength); if (key) return key; } $&',
      to: '1.9.1',
    },
    sumOf('P'),
    sumOf('R'),
    { find: /(?<=y = )Fp\.sqrt\(y2\)/, put: instead('H.otherCoordinate(Point, x)') },
    { find: /(?<=const is = )(?:invN|Fn\.inv)\(s\)/, put: instead('H.invert(Point, s)') },
    { find: /(?<=const ir = )(?:invN|Fn\.inv)\(radj\)/, put: instead('H.invert(Point, radj)') },
    ...SIGNING.map((place): Place => ({ ...place, secret: true, together: 'signing', needs: ['sign', 'Signature'] })),
  ],
  'abstract/edwards.js': [
    ...POINTS,
    multiplyUnsafe(),
    { find: /(?<=value: x \} = )uvRatio\(u, v\)/, put: instead('H.edwardsRoot(Point, y)') },
  ],
  // A long run of projective additions is faster than one that makes each sum affine.
  'abstract/curve.js': [
    {
      find: /function pippenger\([\w, ]+\) \{/,
      put: first('H.withoutAdd(pippenger, arguments)'),
      from: '1.6.0',
      together: 'adding',
      secret: true,
    },
  ],
  'abstract/montgomery.js': [
    // This follows noble's checks, because early releases refuse a scalar that is not below p.
    {
      find: /const x_1 = (?:P \+ )?u;/,
      put: first('H.ladder(P, a24, montgomeryBits, adjustScalarBytes, u, k)'),
      secret: true,
    },
  ],
  'ed25519.js': elementsOf('ristretto255', '_RistrettoPoint', 'ed25519'),
  // 2.0 decodes to another of the points that stand for an element.
  'ed448.js': elementsOf('decaf448', '_DecafPoint', 'ed448', '2.2.0'),
  'nist.js': ['p256', 'p384', 'p521'].map((id) => hasherOf(id)),
  'secp256k1.js': [
    hasherOf('secp256k1', 'Pointk1'),
    { find: /(?<=let y = )(?:sqrtMod|Fp\.sqrt)\(c\)/, put: instead('H.bip340Root(x)') },
    { find: /const P = lift_x\((?=.*\bpub\))/, put: 'if (H.bip340Verifies(sig, m, pub)) return true; $&' },
  ],
};

/** The hooks call these, or rely on what they do. */
const POINT_NEEDS = ['fromAffine', 'toAffine'];

/** A curve's definition hands its field, its roots and its endomorphism to code that never names them. */
const WEIERSTRASS = ['secp256k1', 'p256', 'p384', 'p521'];
const EDWARDS = ['ed25519', 'ed448'];
const DEFINITIONS: Record<string, string[]> = {
  'abstract/weierstrass.js': WEIERSTRASS,
  'abstract/edwards.js': EDWARDS,
  'abstract/montgomery.js': ['x25519', 'x448'],
  'ed25519.js': ['ed25519'],
  'ed448.js': ['ed448'],
  'secp256k1.js': ['secp256k1'],
};

const ABSTRACT = ['curve', 'edwards', 'hash-to-curve', 'modular', 'montgomery', 'utils', 'weierstrass'];
const PRIMES = ['ed25519', 'ed448', 'nist', 'p256', 'p384', 'p521', 'secp256k1'].map((name) => `${name}.js`);

export const noble: Package = {
  name: '@noble/curves',
  releases: [
    '1.2.0 1.3.0 1.4.0 1.4.1 1.4.2 1.5.0 1.6.0 1.7.0 1.8.0 1.8.1 1.8.2',
    '1.9.0 1.9.1 1.9.2 1.9.3 1.9.4 1.9.5 1.9.6 1.9.7 1.9.8',
    '2.0.0 2.0.1 2.2.0 2.3.0 2.4.0 2.5.0 2.5.1 2.5.2',
  ].flatMap((line) => line.split(' ')),
  files: [...ABSTRACT.map((name) => `abstract/${name}.js`), ...PRIMES, '_shortw_utils.js', 'utils.js'],
  folders: ['esm'],
  primes: PRIMES,
  hooks: 'hooks',
  splices: Object.entries(BY_FILE).flatMap(([file, places]) =>
    places.map(({ needs = [], ...place }) => ({
      file,
      ...place,
      needs: [...needs, ...POINT_NEEDS, ...(DEFINITIONS[file] ?? [])],
    })),
  ),
  known,
};
