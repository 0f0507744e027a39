/**
 * The ASN.1 structures: SPKI (RFC 5280, RFC 5480, RFC 8410), PKCS #8 (RFC 5958), SEC 1 (RFC 5915) and certificates.
 * A structure is known by its shape, since PEM labels are often wrong.
 */
import { fromBigEndian } from '../core.ts';
import type { Curve } from '../types.ts';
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
} from './der.ts';
import type { Halves } from './halves.ts';
import { type Allowed, isWeierstrass, type Parameters } from './names.ts';
import { badFile, DSA, encrypted, malformed, OPENSSL_DECRYPTS, otherAlgorithm, RSA } from './refusals.ts';

const EC_PUBLIC_KEY = '1.2.840.10045.2.1';
/** Also a key for ECDH alone, and SM2's own OID, which some versions of OpenSSL write. */
const WEIERSTRASS_ALGORITHMS = [EC_PUBLIC_KEY, '1.3.132.1.12', '1.2.156.10197.1.301'];
const RFC_8410_ALGORITHM = /^1\.3\.101\.11[0-3]$/;
const PRIME_FIELD = '1.2.840.10045.1.1';
const PKCS_1 = '1.2.840.113549.1.1.';
const DSA_ALGORITHM = '1.2.840.10040.4.1';

/** More than any curve's numbers have, or two of them. It keeps the conversion to bigint short. */
const MOST_NUMBER_BYTES = 160;

const { integer, bits, octets, oid, sequence } = TAG;

/** Nothing, if they cannot be those of a curve here. */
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

function curveOfParameters(parameters: Element | undefined, allowed: Allowed): Curve {
  if (parameters?.tag === sequence) return allowed.byParameters(readParameters(parameters));
  const curve = allowed.byOid(readOid(parameters, 'its curve'));
  if (!isWeierstrass(curve)) throw malformed(`${curve.id} is given as a Weierstrass curve`);
  return curve;
}

function curveOfAlgorithm({ children: [name, parameters] }: Element, allowed: Allowed): Curve {
  const algorithm = readOid(name, 'its algorithm');
  if (WEIERSTRASS_ALGORITHMS.includes(algorithm)) return curveOfParameters(parameters, allowed);
  if (RFC_8410_ALGORITHM.test(algorithm)) {
    if (parameters && parameters.tag !== TAG.null) throw malformed('its algorithm takes no parameters');
    return allowed.byOid(algorithm);
  }
  if (algorithm.startsWith(PKCS_1)) throw otherAlgorithm(RSA);
  throw otherAlgorithm(algorithm === DSA_ALGORITHM ? DSA : `a key of the algorithm ${algorithm}`);
}

function readSpki({ children: [algorithm, key] }: Element, allowed: Allowed): Halves {
  const curve = curveOfAlgorithm(expect(algorithm, sequence, 'its algorithm'), allowed);
  return { curve, publicKeys: [bytesOfBits(expect(key, bits, 'its public key'))] };
}

/** Only the subject's key is read: nothing here checks the certificate. */
function readCertificate({ children: [{ children }] }: Element, allowed: Allowed): Halves {
  const fields = children[0]?.tag === explicit(0) ? children.slice(1) : children;
  const [_serial, _signature, _issuer, _validity, _subject, key] = fields;
  return readSpki(expect(key, sequence, "its certificate's key"), allowed);
}

function checkVersion({ body }: Element, ...versions: number[]): void {
  if (body.length !== 1 || !versions.includes(body[0])) throw malformed('its version is unknown');
}

/** The public halves among a private key's optional fields. Old versions of ring tag PKCS #8's explicitly. */
const publicHalves = (fields: readonly Element[]): Uint8Array[] =>
  fields
    .filter(({ tag }) => tag === implicit(1) || tag === explicit(1))
    .map((field) => bytesOfBits(field.tag === implicit(1) ? field : expect(field.children[0], bits, 'its public key')));

/** `around` gives the curve from outside the structure, for when it names none itself. */
function readSec1({ children: [version, secret, ...rest] }: Element, allowed: Allowed, around: () => Curve): Halves {
  checkVersion(expect(version, integer, 'its version'), 1);
  const parameters = rest.find(({ tag }) => tag === explicit(0));
  return {
    curve: parameters ? curveOfParameters(parameters.children[0], allowed) : around(),
    secretKey: expect(secret, octets, 'its secret key').body,
    publicKeys: publicHalves(rest),
  };
}

function readPkcs8({ children: [version, algorithm, wrapped, ...rest] }: Element, allowed: Allowed): Halves {
  checkVersion(version, 0, 1);
  const curve = curveOfAlgorithm(algorithm, allowed);
  const key = encapsulated(wrapped);
  const inner: Halves = isWeierstrass(curve)
    ? readSec1(expect(key, sequence, 'its secret key'), allowed, () => curve)
    : { curve, secretKey: expect(key, octets, 'its secret key').body, publicKeys: [] };
  if (inner.curve !== curve) throw malformed(`it names both ${curve.id} and ${inner.curve.id}`);
  return { ...inner, publicKeys: [...inner.publicKeys, ...publicHalves(rest)] };
}

/** `parameters` are those of an EC PARAMETERS block before it. */
export function readStructure(root: Element, allowed: Allowed, parameters?: Element): Halves {
  const { children } = root;
  const begins = (...tags: number[]): boolean =>
    root.tag === sequence && tags.every((tag, i) => children[i]?.tag === tag);
  if (begins(sequence, bits) && children.length === 2) return readSpki(root, allowed);
  if (begins(sequence, sequence, bits)) return readCertificate(root, allowed);
  if (begins(integer, sequence, octets)) return readPkcs8(root, allowed);
  if (begins(integer, octets)) return readSec1(root, allowed, () => curveOfParameters(parameters, allowed));
  if (begins(sequence, octets)) throw encrypted(OPENSSL_DECRYPTS);
  if (begins(integer, sequence) && children[1].children[0]?.tag === oid && children[0].body[0] === 3)
    throw badFile('is a PKCS #12 archive, which is encrypted', 'take the key out: openssl pkcs12 -in key.p12 -nodes');
  // Of two integers, RSA's modulus is far longer than its exponent; a signature's halves are alike.
  if (begins(integer, integer) && (children.length > 2 || children[0].body.length > 2 * children[1].body.length))
    throw otherAlgorithm(children.length === 6 ? DSA : RSA);
  throw badFile('is DER, but no key', 'pass SPKI, PKCS #8, SEC 1 or a certificate');
}

const algorithmOf = (curve: Curve, name: string): Pieces =>
  element(sequence, ...(isWeierstrass(curve) ? [EC_PUBLIC_KEY, name] : [name]).map(oidElement));

const bitString = (bytes: Uint8Array): Pieces => element(bits, Uint8Array.of(0), bytes);
const versionOf = (version: number): Pieces => element(integer, Uint8Array.of(version));

export const spki = (curve: Curve, name: string, publicKey: Uint8Array): Pieces =>
  element(sequence, algorithmOf(curve, name), bitString(publicKey));

/** Version 1, laid out as OpenSSL does it: not every reader takes version 2. */
export function pkcs8(curve: Curve, name: string, publicKey: Uint8Array, secretKey: Uint8Array): Pieces {
  const secret = element(octets, secretKey);
  const key = isWeierstrass(curve)
    ? element(sequence, versionOf(1), secret, element(explicit(1), bitString(publicKey)))
    : secret;
  return element(sequence, versionOf(0), algorithmOf(curve, name), element(octets, key));
}
