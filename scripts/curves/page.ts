/** The text of docs/curves.md. */
import { PROTOCOLS } from '../../native/abi/protocols.ts';
import { bitLength } from '../../native/generator/integers.ts';
import { fromRoot } from '../lib/paths.ts';
import { originOf } from './origin.ts';
import { type Row, rows } from './rows.ts';

export const PAGE_PATH = fromRoot('docs', 'curves.md');

const ADVICE: readonly (readonly [need: string, ids: readonly string[]])[] = [
  ['Key exchange', ['x25519']],
  ['Signatures', ['ed25519']],
  ['To work with TLS certificates, WebAuthn, JWTs or hardware keys', ['p256', 'p384']],
  ['To work with Bitcoin or Ethereum', ['secp256k1']],
  ['A larger margin against classical attacks, at several times the cost', ['x448', 'ed448']],
];

const OWN_SIGNATURES = PROTOCOLS.filter(({ entry }) => entry === 'curve').flatMap(({ name, title, curves }) =>
  curves.map((id) => [id, `Its \`sign\` is ECDSA. \`${name}\` signs by ${title}.`]),
);

const NOTES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(OWN_SIGNATURES),
  bn254: 'Its embedding degree is 12, so its real security is about 100 bits. There is no pairing here.',
  gost2001test: 'An example for tests. Signatures are ECDSA, not the national scheme.',
  ted127:
    'It is over F_p², its endomorphisms take a little more off its security, and its twist is weak. Its addition law is incomplete.',
  x448: "Its signatures are [this project's own](schemes.md#xeddsa); its key exchange is RFC 7748's.",
};

const PAPERS = {
  bos: 'Bos, Costello, Longa and Naehrig, "Selecting Elliptic Curves for Cryptography"',
  'nath-sarkar':
    'Nath and Sarkar, "Security and Efficiency Trade-offs for Elliptic Curve Diffie-Hellman at the 128-bit and 224-bit Security Levels"',
  'faz-hernandez':
    'Faz-Hernández, Longa and Sánchez, "Efficient and Secure Algorithms for GLV-Based Scalar Multiplication"',
  none: 'Other sources',
};

const code = (text: string): string => `\`${text}\``;

const markdownTable = (head: readonly string[], body: readonly (readonly string[])[]): string =>
  [
    `| ${head.join(' | ')} |`,
    `|${'---|'.repeat(head.length)}`,
    ...body.map((cells) => `| ${cells.join(' | ')} |`),
  ].join('\n');

const rhoBits = ({ r }: Row): string => (Math.log2((Math.PI * Number(BigInt(r))) / 4) / 2).toFixed(1);

function listing(chosen: readonly Row[], withSource: boolean): string {
  const cells = (row: Row): string[] => [
    code(row.id),
    row.form[0].toUpperCase() + row.form.slice(1),
    String(bitLength(BigInt(row.p))),
    rhoBits(row),
    String(row.h),
    row.aliases.map(code).join(', '),
    ...(withSource ? [row.source.replace(/, '[^']*'/, '')] : []),
  ];
  const head = ['Id', 'Form', 'Bits of p', 'Security', 'Cofactor', 'Also called', ...(withSource ? ['Source'] : [])];
  const notes = chosen.filter(({ id }) => id in NOTES).map(({ id }) => `- ${code(id)}: ${NOTES[id]}`);
  return [markdownTable(head, chosen.map(cells)), ...(notes.length > 0 ? [notes.join('\n')] : [])].join('\n\n');
}

const withStatus = (wanted: Row['status']): Row[] => rows.filter(({ status }) => status === wanted);

const researchListings = (): string[] =>
  Object.entries(PAPERS).flatMap(([paper, title]) => {
    const chosen = withStatus('research').filter(({ id }) => originOf(id).paper === paper);
    return chosen.length > 0 ? [`### ${title}`, listing(chosen, paper === 'none')] : [];
  });

const adviceTable = (): string =>
  markdownTable(
    ['You need', 'Use'],
    ADVICE.filter(([, ids]) => ids.every((id) => rows.some((row) => row.id === id))).map(([need, ids]) => [
      need,
      ids.map(code).join(', '),
    ]),
  );

export const page = (): string => `<!-- Made from native/generator/curves.json by npm run curves:page. Do not edit. -->

# Choose a curve

\`\`\`js
import { p256 } from 'curvelanes/p256'; // if you know the curve
import { getCurve } from 'curvelanes/all'; // if you get its name at run time; this bundles every curve

getCurve('prime256v1') === p256; // true
\`\`\`

There are ${rows.length} curves, and most programs need one or two.

${adviceTable()}

Use any other only when a protocol or a peer demands it. No elliptic curve resists a large quantum computer. Never use
one secret key on two curves.

Below, _security_ is log₂ √(πr/4), the work of Pollard's rho method in the subgroup of prime order r.

## Standard curves

Import from \`curvelanes/<id>\`, or from \`curvelanes\`.

${listing(withStatus('standard'), true)}

## Research curves

Import from \`curvelanes/research/<id>\`. They are here to reproduce and compare the papers' results. **They are not for
production:**

- No standard defines keys or signatures on the Edwards and Montgomery ones. The [schemes](schemes.md) are this project's
  own, nobody has audited them, and no other library can check a signature.
- The curves have had far less study than the standard ones, and almost nothing else implements them.
- Some have traps that the standard curves lack, such as an addition law with exceptions or a weak twist. This library
  guards against them; code built on their raw parameters may not.

${researchListings().join('\n\n')}

## Legacy curves

Import from \`curvelanes/legacy/<id>\`. Each has under 224 bits, or its standard was withdrawn. Use them only to work with
old keys and signatures.

${listing(withStatus('legacy'), true)}

## Checking the parameters

Both commands need [PARI/GP](https://pari.math.u-bordeaux.fr/) (Debian's \`pari-gp\`).

\`npm run curves:verify\` proves that each row's p and r are prime and that its generator has order r, which fixes the
number of points. It checks the trace, the embedding degree, the twist where that matters, the map to the partner curve,
the clamping, and the endomorphisms with the bounds of their decompositions. It derives the twelve primes of Bos et al.
from their rules. It then spoils some rows, to show that it can fail. The papers' bound on the embedding degree,
(r − 1)/100, is checked only against the factors of r − 1 below 2¹⁶, and the CM discriminant is not checked.

\`npm run curves:search -- <id> [--from n] [--to n]\` runs the search that chose a curve, from its prime alone:

| Curves | Rule |
|---|---|
| \`m4698\`, \`m4058\` | the least A > 0 for which the curve and its twist have 4 times a prime points |
| \`m254mont\` to \`m512mers\` | the first such A of −6, −10, … with a trace above 1 and a large embedding degree; the Edwards curve has d = −(A + 2)/4 |
| \`w254mont\` to \`w512mers\` | the least b for which y² = x³ − 3x + b and its twist have prime order, with the sign that makes the trace positive |

Finding A = 4698 takes under 3 minutes on one core of an AMD Zen 5, with PARI/GP 2.15.2 and Debian's \`pari-seadata\`.
The other searches have more or larger candidates, and have been run only on ranges near their answers.
`;
