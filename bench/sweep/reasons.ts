/** The rows that could reach their peers only by giving up a check, or some care for a secret. Their target stands. */

const REASONS: readonly [rows: RegExp, reason: string][] = [
  [/^\w+ Point\.fromAffine/, 'we check that the point is on the curve, and noble does not'],
  [/^\w+ Point#toAffine/, 'noble holds bigints, but we hold bytes and convert them, since a point may be secret'],
  [/^\w+ importKey, secret/, "we derive the public key, to check the file's own against it"],
  [/^ed\w+ importKey, public/, 'we decode the point and check it, and node:crypto does not'],
  [/^(ed25519|ristretto255) Scalar\.random/, 'getRandomValues alone takes longer, and no key may come from a pool'],
  [
    /^(x25519|ed25519|ed448) utils\.randomSecretKey/,
    'both sides make one call of getRandomValues, and a quicker array would be one that the garbage collector moves',
  ],
  [/^(x448|brainpool\w+) (utils\.randomSecretKey|Scalar\.random)/, 'a kernel checks each candidate, in constant time'],
  [
    /^p521 Scalar\.(add|subtract|negate|multiply|reduce)/,
    'V8 is slow to make an array of over 64 bytes, and a secret may not share its buffer',
  ],
  [
    /(Scalar\.(add|subtract|negate|multiply|reduce|equals|isZero|isValid)|isValidSecretKey|toMontgomerySecret| hash|isPrivate|private(Add|Sub|Negate))$/,
    'a secret enters a kernel, which then wipes its stack, and the peer does not',
  ],
];

export const reasonFor = (row: string): string | undefined => REASONS.find(([rows]) => rows.test(row))?.[1];
