/** Whatever a user can reach is permanent, so each object has the members of the API's contract and no others. */
import { schnorr } from 'curvelanes';
import { weierstrass } from 'curvelanes/custom';
import { sm2dsa } from 'curvelanes/sm2';
import { expect, test } from 'vitest';
import { hashedGroups } from '../../support/hashing.ts';
import { everySubject } from '../../support/subjects.ts';

const OF_EVERY_FUNCTION = ['length', 'name', 'prototype'];

/** Own and inherited, enumerable or not, short of what every object or class has. */
function membersOf(value: object): string[] {
  if (value === Object.prototype || value === Function.prototype) return [];
  const own = Reflect.ownKeys(value)
    .map(String)
    .filter((key) => key !== 'constructor' && !(typeof value === 'function' && OF_EVERY_FUNCTION.includes(key)));
  return [...own, ...membersOf(Object.getPrototypeOf(value))].sort();
}

const words = (...lists: string[]): string[] => lists.flatMap((list) => list.match(/\S+/g) ?? []).sort();
const batches = (...calls: string[]): string => calls.map((call) => `${call}Each ${call}EachAsync`).join(' ');

const SIGNER = `id lengths utils Point backend keygen getPublicKey sign verify prepareSecretKey preparePublicKey
  signAsync verifyAsync ${batches('getPublicKey', 'sign', 'verify')}`;
const CURVE = `${SIGNER} form status params Scalar deriveSecret deriveSecretAsync ${batches('deriveSecret')}`;
const LENGTHS = 'secretKey publicKey signature';
const UTILS = 'randomSecretKey isValidSecretKey isValidPublicKey';
const POINT_CLASS = `BASE ZERO fromBytes fromAffine ${batches('multiply')}`;
const SCALAR = 'length random reduce add subtract multiply negate invert equals isZero isValid';
const POINT = 'toBytes toAffine equals is0 multiply';
const GROUP = { Point: 'msm', point: 'add subtract double negate clearCofactor isTorsionFree multiplyUnsafe' };

const FORMS = {
  montgomery: { curve: 'getSharedSecret', params: 'A', Point: '', point: '', affine: 'u' },
  edwards: { curve: '', params: 'a d', ...GROUP, affine: 'x y' },
  weierstrass: {
    curve: `getSharedSecret recoverPublicKey recoverPublicKeyAsync convertSignature ${batches('recover')}`,
    params: 'a b',
    ...GROUP,
    affine: 'x y',
  },
};

function expectKeys(curve): void {
  const pair = curve.keygen();
  expect(membersOf(pair)).toEqual(words('secretKey publicKey'));
  expect(membersOf(curve.preparePublicKey(pair.publicKey))).toEqual(['toBytes']);
  expect(membersOf(curve.prepareSecretKey(pair.secretKey))).toEqual(
    words('publicKey exportBytes destroy', 'toString toJSON Symbol(nodejs.util.inspect.custom)'),
  );
}

function expectCurve(curve, form: keyof typeof FORMS): void {
  const more = FORMS[form];
  const conversions = ['ed25519', 'ed448'].includes(curve.id) ? 'toMontgomery toMontgomerySecret' : '';
  expect(membersOf(curve)).toEqual(words(CURVE, more.curve));
  expect(membersOf(curve.params)).toEqual(words('p r h', more.params));
  expect(membersOf(curve.lengths)).toEqual(words(LENGTHS, 'sharedSecret'));
  expect(membersOf(curve.utils)).toEqual(words(UTILS, conversions));
  expect(membersOf(curve.backend())).toEqual(words('kind kernel'));
  expect(membersOf(curve.Scalar)).toEqual(words(SCALAR));
  expect(membersOf(curve.Point)).toEqual(words(POINT_CLASS, more.Point));
  expect(membersOf(curve.Point.BASE)).toEqual(words(POINT, more.point));
  expect(membersOf(curve.Point.BASE.toAffine())).toEqual(words(more.affine));
  expectKeys(curve);
}

test.each(everySubject)('$id', ({ curve, form }) => expectCurve(curve, form));

test('a custom curve', () => {
  const [{ row }] = everySubject.filter(({ id }) => id === 'brainpoolP160r1');
  const { p, a, b, r, h, generator } = row;
  expectCurve(weierstrass({ p, a, b, r, h, Gx: generator.x, Gy: generator.y }), 'weierstrass');
});

test('schnorr', () => {
  expect(membersOf(schnorr)).toEqual(words(SIGNER));
  expect(membersOf(schnorr.lengths)).toEqual(words(LENGTHS));
  expect(membersOf(schnorr.utils)).toEqual(words(UTILS));
  expectKeys(schnorr);
});

test('sm2dsa', () => {
  expect(membersOf(sm2dsa)).toEqual(words(SIGNER));
  expectKeys(sm2dsa);
});

test.each(hashedGroups)('the group $id', ({ group, subject, over }) => {
  const hashing = `hashToCurve hashToScalar ${batches('hashToCurve')}`;
  if (!over) return expect(membersOf(group)).toEqual(words(...membersOf(subject.curve), hashing, 'encodeToCurve'));
  expect(membersOf(group)).toEqual(words('id Point Scalar backend Symbol(curvelanes.representatives)', hashing));
  expect(membersOf(group.Point)).toEqual(words('BASE ZERO fromBytes fromUniformBytes msm', batches('multiply')));
  expect(membersOf(group.Point.BASE)).toEqual(
    words('toBytes equals is0 multiply add subtract double negate multiplyUnsafe'),
  );
});
