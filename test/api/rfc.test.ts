import { expect, test } from 'vitest';
import { fromHex, hex } from '../support/bytes.ts';
import { everySubject } from '../support/subjects.ts';
import { conformanceSuite, nonEmpty } from '../support/suites.ts';

/** Enough copies to fill the widest engine's lanes and leave one over. */
const copies = (value) => Array(9).fill(value);

/** The vectors on the table's curves, each with its curve and that curve's reference. */
function suite(title: string, file: string, define: (vectors) => void): void {
  const withSubject = (vector) =>
    everySubject.filter(({ id }) => id === vector.curve).map((s) => ({ ...vector, ...s }));
  conformanceSuite(title, file, (vectors) => define(vectors.flatMap((vector) => nonEmpty(withSubject(vector)))));
}

suite('RFC 7748', 'rfc7748', (vectors) => {
  const ofType = (wanted: string) => nonEmpty(vectors.filter(({ type }) => type === wanted));

  test.each(ofType('function'))('$id of $u', ({ curve, reference, scalar, u, out }) => {
    const [secretKey, publicKey] = [scalar, u].map(fromHex);
    expect(hex(curve.deriveSecret(secretKey, publicKey))).toBe(out);
    expect(curve.deriveSecretEach(copies({ secretKey, publicKey })).map(hex)).toEqual(copies(out));
    expect(hex(reference.deriveSecret(secretKey, publicKey))).toBe(out);
  });

  const iterated = ofType('iterated').filter(({ iterations }) => iterations <= 1000);
  test.each(nonEmpty(iterated))('$id, $iterations times', ({ curve, start, iterations, out }) => {
    let [k, u] = [start, start].map(fromHex);
    for (let i = 0; i < iterations; i++) [k, u] = [curve.deriveSecret(k, u), k];
    expect(hex(k)).toBe(out);
  });

  test.each(ofType('dh'))('$id key exchange', ({ curve, a_private, a_public, b_private, b_public, shared }) => {
    expect(hex(curve.getPublicKey(fromHex(a_private)))).toBe(a_public);
    expect(hex(curve.getPublicKey(fromHex(b_private)))).toBe(b_public);
    expect(hex(curve.deriveSecret(fromHex(a_private), fromHex(b_public)))).toBe(shared);
    expect(hex(curve.getSharedSecret(fromHex(b_private), fromHex(a_public)))).toBe(shared);
  });
});

suite('RFC 8032', 'rfc8032', (vectors) => {
  test.each(vectors)('$scheme $name', ({ curve, reference, ...vector }) => {
    const [secretKey, publicKey, message, signature] = ['private', 'public', 'msg', 'signature'].map((field) =>
      fromHex(vector[field]),
    );
    const options = { ph: vector.scheme.endsWith('ph'), context: vector.context ? fromHex(vector.context) : undefined };
    expect(hex(curve.getPublicKey(secretKey))).toBe(vector.public);
    expect(hex(curve.sign(message, secretKey, options))).toBe(vector.signature);
    expect(curve.verify(signature, message, publicKey, options)).toBe(true);
    expect(curve.signEach(copies({ message, secretKey }), options).map(hex)).toEqual(copies(vector.signature));
    expect(curve.verifyEach(copies({ signature, message, publicKey }), options)).toEqual(copies(true));
    expect(hex(reference.sign(message, secretKey, options))).toBe(vector.signature);
  });
});
