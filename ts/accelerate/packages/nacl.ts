/**
 * tweetnacl, and curve25519-js, which is built from its source. They keep their own hashing, arithmetic on scalars and
 * comparisons, so they accept an S that is too large, as they do alone. The points of `nacl.lowlevel` are untouched.
 */
import knownCurve25519 from '../known/curve25519-js.json' with { type: 'json' };
import knownTweetnacl from '../known/tweetnacl.json' with { type: 'json' };
import type { Package, Splice } from '../package.ts';

type Place = Omit<Splice, 'file'>;

/** In place of a multiplication of the base point and its encoding, which follow the text `after`. */
const baseMultiple = (after: RegExp): Place => ({
  find: new RegExp(`(?<=${after.source}\\s+)scalarbase\\(p, (\\w+)\\);\\s+pack\\((.+), p\\);`),
  put: 'if (!H.baseMultiple(C.ed25519, $2, $1)) { $& }',
  secret: true,
});

const SHARED: Place[] = [
  {
    find: /function crypto_scalarmult\(q, n, p\) \{/,
    put: '$& if (H.ladder(C.x25519, q, n, p, p === _9)) return 0;',
    secret: true,
  },
  baseMultiple(/\[31\] \|= 64;/),
  baseMultiple(/n ?\+ ?32\);\s+reduce\(r\);/),
  {
    find: /if \(unpackneg\(q, pk\)\)/,
    put: 'var decoded = H.decode(C.ed25519, pk); if (!decoded && unpackneg(q, pk))',
    together: 'verifying',
  },
  {
    find: /scalarmult\(p, q, h\);\s+scalarbase\(q, sm\.subarray\(32\)\);\s+add\(p, q\);\s+pack\(t, p\);/,
    put: 'if (!(decoded && H.commitment(C.ed25519, t, decoded, h, sm))) { if (decoded) unpackneg(q, pk); $& }',
    together: 'verifying',
  },
];

const TWEETNACL_FILES = ['nacl-fast.js', 'nacl.js'];

export const tweetnacl: Package = {
  name: 'tweetnacl',
  releases: ['0.14.5', '1.0.1', '1.0.2', '1.0.3'],
  files: TWEETNACL_FILES,
  hooks: 'nacl-hooks',
  known: knownTweetnacl,
  splices: TWEETNACL_FILES.flatMap((file) => SHARED.map((place) => ({ file, ...place }))),
};

export const curve25519Js: Package = {
  name: 'curve25519-js',
  releases: ['0.0.4'],
  files: ['lib/index.js'],
  hooks: 'nacl-hooks',
  known: knownCurve25519,
  splices: [
    ...SHARED,
    baseMultiple(/n \+ 128\);\s+reduce\(r\);/),
    // The package clears the sign bit in the signed message that its caller gave it.
    {
      find: /function curve25519_sign_open\(m, sm, n, pk\) \{/,
      put: '$& if (H.xeddsaVerifies(C.x25519, sm, n, pk)) { sm[63] &= 127; m.set(sm.subarray(64)); return n - 64; }',
    },
  ].map((place) => ({ file: 'lib/index.js', ...place })),
};
