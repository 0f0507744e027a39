/**
 * elliptic, on its named Weierstrass curves. It draws its own nonce and computes its own s, and its releases differ in
 * both, so no signature comes from a kernel: the same nonce with another s would give away the key.
 */
import known from '../known/elliptic.json' with { type: 'json' };
import { instead, type Package } from '../package.ts';

const [CURVES, SHORT, ECDSA] = ['curves', 'curve/short', 'ec/index'].map((name) => `lib/elliptic/${name}.js`);
const OTHERS = ['curve/base', 'precomputed/secp256k1', 'utils'].map((name) => `lib/elliptic/${name}.js`);

export const elliptic: Package = {
  name: 'elliptic',
  releases: ['6.5.0', '6.5.1', '6.5.3', '6.5.4', '6.5.7', '6.6.0', '6.6.1'],
  files: [CURVES, SHORT, ECDSA, ...OTHERS],
  hooks: 'elliptic-hooks',
  known,
  splices: [
    {
      file: CURVES,
      find: /var curve = new PresetCurve\(options\);/,
      put: '$& H.adopt(curve.curve, name, { secp256k1: C.secp256k1, p256: C.p256, p384: C.p384, p521: C.p521 });',
    },
    {
      file: SHORT,
      find: /k = new BN\(k, 16\);/,
      put: '$& { const answer = H.multiply(this, k); if (answer) return answer; }',
      secret: true,
    },
    { file: SHORT, find: /y2\.redSqrt\(\)/, put: instead('H.otherCoordinate(this, x)') },
    { file: ECDSA, find: /k\.invm\(this\.n\)/, put: instead('H.invert(this.curve, k)'), secret: true },
    { file: ECDSA, find: /s\.invm\(this\.n\)/, put: instead('H.invert(this.curve, s)') },
    { file: ECDSA, find: /signature\.r\.invm\(n\)/, put: instead('H.invert(this.curve, signature.r)') },
    // A program may give `mulAdd` secrets, so only the calls that verify and recover are taken.
    {
      file: ECDSA,
      find: /this\.g\.jmulAdd\(u1, key\.getPublic\(\), u2\)/,
      put: instead('H.sum(this.g, u1, key.getPublic(), u2)?.toJ()'),
    },
    { file: ECDSA, find: /this\.g\.mulAdd\(s1, r, s2\)/, put: instead('H.sum(this.g, s1, r, s2)') },
  ],
};
