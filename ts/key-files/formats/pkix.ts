/**
 * The ASN.1 structures: SPKI (RFC 5280, RFC 5480, RFC 8410), PKCS #8 (RFC 5958), SEC 1 (RFC 5915), certificates,
 * and requests for them (RFC 2986). A structure is known by its shape, since PEM labels are often wrong.
 */

import { fromBigEndian } from '../../core.ts';
import type { Curve } from '../../types.ts';
import {
  bytesOfBits,
  type Element,
  element,
  encapsulated,
  expect,
  explicit,
  implicit,
  oidElement,
  type Pieces,
  readOid,
  TAG,
} from '../encoding/der.ts';
import type { Entry, Halves } from '../entries.ts';
import { type Allowed, isWeierstrass, type Parameters } from '../names.ts';
import {
  badFile,
  DSA,
  encrypted,
  type Foreign,
  isForeign,
  malformed,
  OPENSSL_DECRYPTS,
  otherAlgorithm,
  RSA,
} from '../refusals.ts';

const EC_PUBLIC_KEY = '1.2.840.10045.2.1';
/** The others name a key for ECDH alone, and the curve sm2 itself, which some versions of OpenSSL write. */
const WEIERSTRASS_ALGORITHMS = [EC_PUBLIC_KEY, '1.3.132.1.12', '1.2.156.10197.1.301'];
const RFC_8410_ALGORITHM = /^1\.3\.101\.11[0-3]$/;
const PRIME_FIELD = '1.2.840.10045.1.1';
const PKCS_1 = '1.2.840.113549.1.1.';
const DSA_ALGORITHM = '1.2.840.10040.4.1';

/** More than any curve's numbers have, or two of them. It keeps the conversion to bigint short. */
const MOST_NUMBER_BYTES = 160;

const { integer, bits, octets, oid, sequence } = TAG;

/** Gives nothing, if they cannot be those of a curve here. */
function readParameters({ children: [, field, equation, base, order, cofactor] }: Element): Parameters | undefined {
  const [type, prime] = expect(field, sequence, "its curve's field").children;
  if (readOid(type, "its field's type") !== PRIME_FIELD) return undefined;
  const coefficients = expect(equation, sequence, "its curve's equation").children;
  const values = [
    expect(base, octets, "its curve's generator"),
    ...[0, 1].map((i) => expect(coefficients[i], octets, 'a coefficient of its curve')),
    ...[prime, order, ...(cofactor ? [cofactor] : [])].map((each) => expect(each, integer, 'a number of its curve')),
  ].map(({ body }) => body);
  if (values.some(({ length }) => length > MOST_NUMBER_BYTES)) return undefined;
  const [a, b, p, r, h] = values.slice(1).map(fromBigEndian);
  return { p, a, b, r, h, generator: values[0] };
}

export function curveOfParameters(parameters: Element | undefined, allowed: Allowed): Curve | Foreign {
  if (parameters?.tag === sequence) return allowed.byParameters(readParameters(parameters));
  const curve = allowed.byOid(readOid(parameters, 'its curve'));
  if (!isForeign(curve) && !isWeierstrass(curve)) throw malformed(`${curve.id} is given as a Weierstrass curve`);
  return curve;
}

function curveOfAlgorithm({ children: [name, parameters] }: Element, allowed: Allowed): Curve | Foreign {
  const algorithm = readOid(name, 'its algorithm');
  if (WEIERSTRASS_ALGORITHMS.includes(algorithm)) return curveOfParameters(parameters, allowed);
  if (RFC_8410_ALGORITHM.test(algorithm)) {
    if (parameters && parameters.tag !== TAG.null) throw malformed('its algorithm takes no parameters');
    return allowed.byOid(algorithm);
  }
  if (algorithm.startsWith(PKCS_1)) return RSA;
  return algorithm === DSA_ALGORITHM ? DSA : otherAlgorithm(() => `a key of the algorithm ${algorithm}`);
}

function readSpki({ children: [algorithm, key] }: Element, allowed: Allowed): Halves | Foreign {
  const curve = curveOfAlgorithm(expect(algorithm, sequence, 'its algorithm'), allowed);
  return isForeign(curve) ? curve : { curve, publicKeys: [bytesOfBits(expect(key, bits, 'its public key'))] };
}

/** Reads a certificate or a request for one. Only the subject's key is read: nothing here checks the rest. */
function readSigned({ children: [{ children }] }: Element, allowed: Allowed): Entry {
  // A request has its version, subject, key and attributes. A certificate has five fields between version and key.
  const isRequest = children[0]?.tag === integer && children.length <= 4;
  const spki = children[isRequest ? 2 : children[0]?.tag === explicit(0) ? 6 : 5];
  const key = readSpki(expect(spki, sequence, "its certificate's key"), allowed);
  return isRequest ? { key } : { key, role: 'certificate' };
}

function checkVersion({ body }: Element, ...versions: number[]): void {
  if (body.length !== 1 || !versions.includes(body[0])) throw malformed('its version is unknown');
}

/** Old versions of ring tag PKCS #8's explicitly. */
const PUBLIC_HALF = [implicit(1), explicit(1)];

/** Yields those among a private key's optional fields. They are found one by one, since a file may have very many. */
function* publicHalves(...structures: Element[]): Generator<Uint8Array> {
  for (const structure of structures) {
    for (let field = structure.find(PUBLIC_HALF); field; field = structure.find(PUBLIC_HALF, field))
      yield bytesOfBits(field.tag === implicit(1) ? field : expect(field.children[0], bits, 'its public key'));
  }
}

/** `around` gives the curve from outside the structure, for when it names none itself. */
function readSec1(key: Element, allowed: Allowed, around: () => Curve | Foreign): Halves | Foreign {
  const [version, secret] = key.children;
  checkVersion(expect(version, integer, 'its version'), 1);
  const parameters = key.find([explicit(0)]);
  const curve = parameters ? curveOfParameters(parameters.children[0], allowed) : around();
  if (isForeign(curve)) return curve;
  return { curve, secretKey: expect(secret, octets, 'its secret key').body, publicKeys: publicHalves(key) };
}

function readPkcs8(root: Element, allowed: Allowed): Halves | Foreign {
  const [version, algorithm, wrapped] = root.children;
  checkVersion(version, 0, 1);
  const curve = curveOfAlgorithm(algorithm, allowed);
  if (isForeign(curve)) return curve;
  const key = expect(encapsulated(wrapped), isWeierstrass(curve) ? sequence : octets, 'its secret key');
  if (!isWeierstrass(curve)) return { curve, secretKey: key.body, publicKeys: publicHalves(root) };
  const inner = readSec1(key, allowed, () => curve);
  if (isForeign(inner)) return inner;
  if (inner.curve !== curve) throw malformed(`it names both ${curve.id} and ${inner.curve.id}`);
  return { ...inner, publicKeys: publicHalves(key, root) };
}

/** `around` gives the curve of an EC PARAMETERS block before it. */
export function readStructure(
  root: Element,
  allowed: Allowed,
  around = () => curveOfParameters(undefined, allowed),
): Entry {
  const { children } = root;
  const begins = (...tags: number[]): boolean =>
    root.tag === sequence && tags.every((tag, i) => children[i]?.tag === tag);
  if (begins(sequence, bits) && children.length === 2) return { key: readSpki(root, allowed) };
  if (begins(sequence, sequence, bits)) return readSigned(root, allowed);
  if (begins(integer, sequence, octets)) return { key: readPkcs8(root, allowed), role: 'secret' };
  if (begins(integer, octets)) return { key: readSec1(root, allowed, around), role: 'secret' };
  if (begins(sequence, octets)) throw encrypted(OPENSSL_DECRYPTS);
  if (begins(integer, sequence) && children[1].children[0]?.tag === oid && children[0].body[0] === 3)
    throw badFile('is a PKCS #12 archive, which is encrypted', 'take the key out: openssl pkcs12 -in key.p12 -nodes');
  if (begins(integer, integer) && children.length > 2)
    return { key: children.length === 6 ? DSA : RSA, role: 'secret' };
  // Of two integers, RSA's modulus is far longer than its exponent; a signature's halves are alike.
  if (begins(integer, integer) && children[0].body.length > 2 * children[1].body.length) return { key: RSA };
  throw badFile('is DER, but no key', 'pass SPKI, PKCS #8, SEC 1, a certificate or a request for one');
}

const algorithmOf = (curve: Curve, name: string): Pieces =>
  element(sequence, ...(isWeierstrass(curve) ? [EC_PUBLIC_KEY, name] : [name]).map(oidElement));

const bitString = (bytes: Uint8Array): Pieces => element(bits, Uint8Array.of(0), bytes);
const versionOf = (version: number): Pieces => element(integer, Uint8Array.of(version));

export const spki = (curve: Curve, name: string, publicKey: Uint8Array): Pieces =>
  element(sequence, algorithmOf(curve, name), bitString(publicKey));

/** Writes version 1, laid out as OpenSSL does it: not every reader takes version 2. */
export function pkcs8(curve: Curve, name: string, publicKey: Uint8Array, secretKey: Uint8Array): Pieces {
  const secret = element(octets, secretKey);
  const key = isWeierstrass(curve)
    ? element(sequence, versionOf(1), secret, element(explicit(1), bitString(publicKey)))
    : secret;
  return element(sequence, versionOf(0), algorithmOf(curve, name), element(octets, key));
}
