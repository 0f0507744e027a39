/**
 * Calls as a user writes them. The file is compiled against dist's declarations, as an ES module and as CommonJS, and
 * never run. Add to it for a new call; a line that stops compiling is a break for users.
 */
import type * as Types from 'curvelanes';
import { CurveError, ed448, ed25519, p256, schnorr, x448 } from 'curvelanes';
import { curves, getCurve } from 'curvelanes/all';
import { esbuild, rollup, vite, webpack } from 'curvelanes/bundlers';
import * as noble448 from 'curvelanes/compat/noble/ed448.js';
import * as noble25519 from 'curvelanes/compat/noble/ed25519.js';
import * as nobleMisc from 'curvelanes/compat/noble/misc.js';
import * as nobleNist from 'curvelanes/compat/noble/nist.js';
import * as nobleKoblitz from 'curvelanes/compat/noble/secp256k1.js';
import * as tiny from 'curvelanes/compat/tiny-secp256k1';
import { weierstrass } from 'curvelanes/custom';
import { explain } from 'curvelanes/explain';
import { p384 as p384Group } from 'curvelanes/group/p384';
import { ristretto255 } from 'curvelanes/group/ristretto255';
import { x25519 as x25519Group } from 'curvelanes/group/x25519';
import { exportPublicKey, exportSecretKey, type ImportedKey, importKey, importKeys } from 'curvelanes/keys';
import { p192 } from 'curvelanes/legacy/p192';
import { oprf, poprf, voprf } from 'curvelanes/oprf';
import { createPool } from 'curvelanes/pool';
import { report } from 'curvelanes/register';
import { report as reportVerifying } from 'curvelanes/register/verify';
import { e4698 } from 'curvelanes/research/e4698';
import { ted127 } from 'curvelanes/research/ted127';
import { secp256k1 } from 'curvelanes/secp256k1';
import { sm2, sm2dsa } from 'curvelanes/sm2';
import { signStream, verifyStream } from 'curvelanes/stream';
import { x25519 } from 'curvelanes/x25519';

/** Each value must be a `Type`. */
declare function are<Type>(...values: Type[]): void;
declare const bytes: Uint8Array;

type Batch = (Uint8Array | null)[];

const waiting: Types.AsyncOptions = {
  signal: new AbortController().signal,
  onProgress: (done, total) => are<number>(done, total),
};
const none: Types.NoOptions = {};
const toSign: Types.SignItem = { message: bytes, secretKey: bytes };
const toVerify: Types.VerifyItem = { signature: bytes, message: bytes, publicKey: bytes };

are<Types.MontgomeryCurve>(x25519, x448);
are<Types.EdwardsCurve>(ed25519, ed448);
are<Types.PlainEdwardsCurve>(e4698, ed25519);
are<Types.PlainEdwardsCurve<[bigint, bigint]>>(ted127);
are<Types.WeierstrassCurve>(p256, p192, secp256k1);
are<Types.Schnorr>(schnorr);
are<Types.AnyCurve>(...curves, getCurve('P-256'), x25519, ed25519, e4698, ted127, p256);
are<Types.Curve>(...curves);

export function keysAndSignatures(curve: Types.Curve | Types.Schnorr): void {
  const { secretKey, publicKey } = curve.keygen();
  const secret: Types.SecretKey = curve.prepareSecretKey(secretKey);
  const prepared: Types.PublicKey = curve.preparePublicKey(publicKey, { precompute: true });
  const secrets: readonly Types.Secret[] = [secretKey, secret];
  const utils: Types.CurveUtils = curve.utils;
  const backend: Types.Backend = curve.backend();
  are<Types.Public>(publicKey, prepared, curve.preparePublicKey(publicKey));
  are<Uint8Array>(secret.publicKey, secret.exportBytes(), prepared.toBytes(), utils.randomSecretKey());
  are<Uint8Array>(curve.getPublicKey(secret), curve.sign(bytes, secret), curve.sign(bytes, secretKey));
  are<boolean>(curve.verify(bytes, bytes, prepared), utils.isValidSecretKey(bytes), utils.isValidPublicKey(bytes));
  are<Batch>(curve.getPublicKeyEach(secrets), curve.getPublicKeyEach(secrets, { compressed: false }));
  are<Batch>(curve.signEach([toSign]));
  are<boolean[]>(curve.verifyEach([toVerify]));
  are<Promise<Batch>>(curve.getPublicKeyEachAsync(secrets, waiting), curve.signEachAsync([toSign], waiting));
  are<Promise<boolean[]>>(curve.verifyEachAsync([toVerify], waiting));
  are<number>(curve.lengths.secretKey, curve.lengths.publicKey, curve.lengths.signature);
  are<string | undefined>(curve.id, backend.kernel, backend.fallbackReason);
  are<'native' | 'wasm'>(backend.kind);
  secret.destroy();
}

export function anyCurve(curve: Types.Curve): void {
  const items = [{ secretKey: curve.prepareSecretKey(bytes), publicKey: bytes }];
  const Point: Types.PointClass = curve.Point;
  const point: Types.Point = Point.fromBytes(bytes);
  are<Uint8Array>(curve.deriveSecret(bytes, curve.preparePublicKey(bytes)), point.toBytes());
  are<Batch>(curve.deriveSecretEach(items), curve.deriveSecretEach(items, none));
  are<Promise<Batch>>(curve.deriveSecretEachAsync(items), curve.deriveSecretEachAsync(items, waiting));
  are<Types.Point>(Point.BASE, Point.ZERO, Point.fromAffine(point.toAffine()), point.multiply(2n).multiply(bytes));
  are<boolean>(point.equals(Point.BASE), point.is0());
  are<bigint>(curve.params.p, curve.params.r, curve.params.h);
  are<number>(curve.lengths.sharedSecret);
  are<'standard' | 'research' | 'legacy' | 'custom'>(curve.status);
  // @ts-expect-error: a key is never text.
  curve.getPublicKey('00');
}

export function narrowing(curve: Types.AnyCurve, value: unknown): void {
  if (curve.form === 'montgomery') are<bigint>(curve.params.A);
  if (curve.form === 'weierstrass') are<bigint>(curve.params.a, curve.params.b);
  if (value instanceof p256.Point) are<Types.WeierstrassPoint>(value);
  if (value instanceof CurveError) are<Types.CurveErrorCode>(value.code);
  are<Error>(new CurveError('INVALID_ARGUMENT', 'words', { cause: value }));
}

export function montgomery(options: Types.MontgomerySignOptions = { random: bytes }): void {
  const point: Types.MontgomeryPoint = x25519.Point.fromAffine({ u: 9n });
  are<bigint>(point.multiply(2n).toAffine().u);
  are<Uint8Array>(x25519.getSharedSecret(bytes, bytes), x25519.sign(bytes, bytes, options));
  are<Batch>(x25519.signEach([{ ...toSign, random: bytes }], none));
  are<Promise<Batch>>(x25519.signEachAsync([{ ...toSign, random: bytes }], waiting));
}

export function edwards(): void {
  const signing: Types.EdwardsSignOptions = { ph: true, context: bytes };
  const verifying: Types.EdwardsVerifyOptions = { ...signing, zip215: false };
  const Point: Types.EdwardsPointClass = ed25519.Point;
  const point: Types.EdwardsPoint = Point.fromAffine({ x: 0n, y: 1n });
  are<Uint8Array>(ed25519.sign(bytes, bytes, signing));
  are<Uint8Array>(ed25519.utils.toMontgomery(bytes), ed25519.utils.toMontgomerySecret(bytes));
  are<boolean>(ed25519.verify(bytes, bytes, bytes, verifying), e4698.verify(bytes, bytes, bytes, signing));
  are<Batch>(ed25519.signEach([toSign], signing));
  are<boolean[]>(ed25519.verifyEach([toVerify], { zip215: true }));
  are<boolean[]>(ed25519.verifyEach([toVerify], { cofactored: false }));
  are<Promise<Batch>>(ed25519.signEachAsync([toSign], { ph: true, ...waiting }));
  are<Promise<boolean[]>>(ed25519.verifyEachAsync([toVerify], { zip215: true, ...waiting }));
  are<Types.EdwardsPoint>(point.add(point).subtract(point).double().negate().clearCofactor());
  are<Types.EdwardsPoint>(point.multiplyUnsafe(2n).multiplyUnsafe(bytes), Point.msm([point, point], [2n, bytes]));
  are<boolean>(point.isTorsionFree());
  are<bigint>(point.toAffine().x, ed25519.params.a, ed25519.params.d, ...ted127.Point.BASE.toAffine().y);
}

export function ecdsa(hash: Types.HashName, format: Types.SignatureFormat): void {
  const params: Types.CustomCurveParams = { p: 1n, a: 1n, b: 1n, r: 1n, h: 1n, Gx: 1n, Gy: 1n };
  const curve: Types.WeierstrassCurve = weierstrass({ ...params, hash });
  const signing: Types.EcdsaSignOptions = { hash, format, prehash: false, lowS: true, extraEntropy: true };
  const verifying: Types.EcdsaVerifyOptions = { hash: 'sha1', format, prehash: true, lowS: false };
  const recovering: Types.EcdsaRecoverOptions = { hash, format: 'recovered' };
  const signed = [{ signature: bytes, message: bytes }];
  const Point: Types.WeierstrassPointClass = curve.Point;
  const point: Types.WeierstrassPoint = Point.msm([Point.BASE, Point.ZERO], [2n, bytes]);
  are<Uint8Array>(curve.getPublicKey(bytes, false), ...[bytes].map((key) => curve.getPublicKey(key)));
  are<Uint8Array>(curve.getSharedSecret(bytes, bytes), curve.getSharedSecret(bytes, bytes, false));
  are<Uint8Array>(curve.sign(bytes, bytes, signing), curve.sign(bytes, bytes, { extraEntropy: bytes }));
  are<Uint8Array>(curve.recoverPublicKey(bytes, bytes, recovering), point.add(point).toBytes(false));
  are<Uint8Array>(curve.convertSignature(bytes, { from: 'der', to: format, lowS: true }));
  are<boolean>(curve.verify(bytes, bytes, bytes, verifying));
  are<Batch>(curve.signEach([{ ...toSign, extraEntropy: bytes }], signing), curve.recoverEach(signed, recovering));
  are<boolean[]>(curve.verifyEach([toVerify], verifying));
  are<Promise<Batch>>(curve.signEachAsync([toSign], { ...signing, ...waiting }));
  are<Promise<Batch>>(curve.recoverEachAsync(signed, { ...recovering, ...waiting }));
  are<Promise<boolean[]>>(curve.verifyEachAsync([toVerify], { ...verifying, ...waiting }));
}

export function bip340(): void {
  are<Uint8Array>(schnorr.sign(bytes, bytes, bytes), schnorr.Point.BASE.toBytes(true));
  are<Batch>(schnorr.signEach([{ ...toSign, auxRand: bytes }], none));
  are<Promise<Batch>>(schnorr.signEachAsync([{ ...toSign, auxRand: bytes }], waiting));
}

export function keyFiles(jwk: JsonWebKey): void {
  const key: ImportedKey<Types.WeierstrassCurve> = importKey('text', { curves: [p256, secp256k1] });
  are<ImportedKey>(importKey(bytes, { curves }), importKey(jwk, { curves: [p256, ed25519] }));
  are<BufferSource | undefined>(key.publicKey, key.secretKey);
  are<BufferSource>(exportPublicKey(key.curve, bytes, 'der'), exportSecretKey(p256, bytes, 'der'));
  are<string>(exportPublicKey(p256, bytes, 'pem'), exportPublicKey(p256, p256.preparePublicKey(bytes), 'openssh'));
  are<string>(exportSecretKey(p256, p256.prepareSecretKey(bytes), 'pem'));
  are<JsonWebKey>(exportPublicKey(p256, bytes, 'jwk'), exportSecretKey(ed25519, bytes, 'jwk'));
}

export function keysAsPeopleHoldThem(
  buffer: ArrayBuffer,
  cose: Map<number, number | Uint8Array>,
  jwk: JsonWebKey,
): void {
  are<ImportedKey>(importKey(buffer, { curves }), importKey(cose, { curves }));
  const [first] = importKeys({ keys: [jwk] }, { curves: [p256] });
  are<string | undefined>(first.name);
  are<BufferSource>(exportPublicKey(first.curve, first.publicKey, 'cose'));
  are<Types.SecretKey>(ed25519.prepareSecretKey(bytes, { expanded: true }), ...[bytes].map(ed25519.prepareSecretKey));
  are<Uint8Array>(
    secp256k1.convertSignature(bytes, { from: 'der', to: 'rsv', message: bytes, publicKey: bytes, hash: 'SHA-256' }),
    secp256k1.recoverPublicKey(bytes, bytes, { format: 'rsv', compressed: false }),
  );
}

export function tinySecp256k1(parity: tiny.TweakParity, recoveryId: tiny.RecoveryIdType): void {
  tiny.__initializeContext();
  are<boolean>(tiny.isPoint(bytes), tiny.isPointCompressed(bytes), tiny.isXOnlyPoint(bytes), tiny.isPrivate(bytes));
  are<boolean>(tiny.verify(bytes, bytes, bytes, true), tiny.verifySchnorr(bytes, bytes, bytes));
  are<boolean>(tiny.xOnlyPointAddTweakCheck(bytes, bytes, bytes, parity));
  are<Uint8Array>(tiny.pointCompress(bytes, false), tiny.xOnlyPointFromScalar(bytes), tiny.xOnlyPointFromPoint(bytes));
  are<Uint8Array>(tiny.privateNegate(bytes), tiny.sign(bytes, bytes, bytes), tiny.signSchnorr(bytes, bytes, bytes));
  are<Uint8Array | null>(tiny.pointAdd(bytes, bytes, true), tiny.pointAddScalar(bytes, bytes, true));
  are<Uint8Array | null>(tiny.pointFromScalar(bytes, true), tiny.pointMultiply(bytes, bytes, true));
  are<Uint8Array | null>(tiny.privateAdd(bytes, bytes), tiny.privateSub(bytes, bytes));
  are<Uint8Array | null>(tiny.recover(bytes, bytes, recoveryId, true));
  are<tiny.XOnlyPointAddTweakResult | null>(tiny.xOnlyPointAddTweak(bytes, bytes));
  are<tiny.RecoverableSignature>(tiny.signRecoverable(bytes, bytes, bytes));
}

export function nobleEcdsa(): void {
  const { p256, p384, p521 } = nobleNist;
  for (const curve of [p256, p384, p521, nobleKoblitz.secp256k1, ...Object.values(nobleMisc)]) {
    const { Point, Signature, utils, lengths } = curve;
    const options = { prehash: false, lowS: true, format: 'der', extraEntropy: true } as const;
    const signature = new Signature(1n, 1n).addRecoveryBit(0);
    const point = signature.recoverPublicKey(bytes).mulAddUnsafe(1n, Point.fromHex('00'), 2n).precompute(8, false);
    are<BufferSource>(curve.keygen(bytes).secretKey, curve.getPublicKey(bytes, false), utils.randomSecretKey(bytes));
    are<BufferSource>(curve.getSharedSecret(bytes, bytes, false), curve.sign(bytes, bytes, options));
    are<BufferSource>(curve.recoverPublicKey(bytes, bytes, { prehash: false }), point.toBytes(false));
    are<BufferSource>(Signature.fromBytes(bytes, 'der').toBytes('compact'), Point.Fn.toBytes(1n));
    are<boolean>(curve.verify(bytes, bytes, bytes, options), signature.hasHighS(), point.hasEvenY());
    are<boolean>(utils.isValidSecretKey(bytes), utils.isValidPublicKey(bytes, true), Point.Fn.isValidNot0(1n));
    are<string>(Signature.fromHex('00', 'der').toHex('recovered'), point.toHex(false));
    are<bigint>(signature.r, signature.s, point.x, Point.CURVE().b, Point.Fp.ORDER, Point.Fn.fromBytes(bytes, true));
    are<number>(signature.recovery, lengths.seed, lengths.publicKeyUncompressed, Point.Fp.BITS, Point.Fp.BYTES);
  }
}

export function nobleSchnorr(): void {
  const { sign, verify, utils, Point } = nobleKoblitz.schnorr;
  are<BufferSource>(sign(bytes, bytes, bytes), utils.pointToBytes(utils.lift_x(1n).add(Point.BASE)));
  are<boolean>(verify(bytes, bytes, bytes));
}

export function nobleEddsa(): void {
  const { ed25519, ed25519ctx, ed25519ph } = noble25519;
  for (const curve of [ed25519, ed25519ctx, ed25519ph, noble448.ed448, noble448.ed448ph]) {
    const { Point, utils } = curve;
    const point = Point.fromBytes(bytes, true).add(Point.ZERO).subtract(Point.BASE).double().negate().clearCofactor();
    point.assertValidity();
    are<BufferSource>(curve.sign(bytes, bytes, { context: bytes }), point.multiply(2n).multiplyUnsafe(2n).toBytes());
    are<BufferSource>(curve.getPublicKey(bytes), utils.toMontgomery(bytes), utils.toMontgomerySecret(bytes));
    are<boolean>(curve.verify(bytes, bytes, bytes, { context: bytes, zip215: false }));
    are<boolean>(point.equals(Point.fromAffine(point.toAffine())), point.isSmallOrder(), point.isTorsionFree());
    are<bigint>(Point.CURVE().d, point.y);
  }
}

export function nobleEcdh(): void {
  for (const curve of [noble25519.x25519, noble448.x448]) {
    are<BufferSource>(curve.keygen().publicKey, curve.getSharedSecret(bytes, bytes), curve.GuBytes);
    are<BufferSource>(curve.scalarMult(bytes, bytes), curve.scalarMultBase(bytes));
  }
}

export async function scalars(curve: Types.Curve): Promise<void> {
  const { Scalar } = curve;
  are<number>(Scalar.length);
  are<Uint8Array>(Scalar.random(), Scalar.reduce(bytes), Scalar.negate(bytes), Scalar.invert(bytes));
  are<Uint8Array>(Scalar.add(bytes, bytes), Scalar.subtract(bytes, bytes), Scalar.multiply(bytes, bytes));
  are<boolean>(Scalar.equals(bytes, bytes), Scalar.isZero(bytes), Scalar.isValid(bytes));
  are<Types.WeierstrassPoint[]>(p256.Point.multiplyEach([p256.Point.BASE], [bytes, 1n]));
  are<Types.MontgomeryPoint[]>(await x25519.Point.multiplyEachAsync([x25519.Point.BASE], [bytes], waiting));
}

export async function offTheMainThread(curve: Types.Curve, file: Blob): Promise<void> {
  const pool = createPool({ workers: 2, url: new URL('https://example.com/worker.js') });
  const options = { pool, signal: new AbortController().signal };
  are<number | string | undefined>(pool.size, pool.fallbackReason);
  are<Uint8Array>(await curve.signAsync(bytes, bytes, options), await curve.deriveSecretAsync(bytes, bytes, options));
  are<Uint8Array>(await schnorr.signAsync(bytes, bytes, { auxRand: bytes, pool }));
  are<Uint8Array>(await p256.recoverPublicKeyAsync(bytes, bytes, { prehash: false, pool }));
  are<boolean>(await ed25519.verifyAsync(bytes, bytes, bytes, { ph: true, prehash: false, zip215: true, pool }));
  are<boolean[]>(await schnorr.verifyEachAsync([], options));
  are<Uint8Array>(await signStream(p256, file, bytes, { format: 'der', onProgress: (read) => are<number>(read) }));
  are<Uint8Array>(await signStream(ed448, [bytes], bytes, { ph: true, context: bytes }));
  are<boolean>(await verifyStream(schnorr, bytes, file.stream(), bytes, options));
  pool.close();
}

export async function protocols(): Promise<void> {
  const { Point, Scalar, hashToCurve, hashToScalar, hashToCurveEachAsync } = ristretto255;
  const points = [hashToCurve(bytes, { dst: 'tag' }), Point.fromUniformBytes(bytes)];
  are<Uint8Array>(
    Point.msm(points, [Scalar.random(), hashToScalar(bytes, { dst: bytes })])
      .add(Point.BASE)
      .toBytes(),
  );
  are<boolean>((await hashToCurveEachAsync([bytes], { dst: 'tag', pool: createPool() }))[0].is0());
  are<Types.WeierstrassPoint>(p384Group.encodeToCurve(bytes, { dst: 'tag' }));
  are<Types.MontgomeryPoint[]>(x25519Group.hashToCurveEach([bytes], { dst: 'tag' }));
  are<Types.WeierstrassCurve>(p384Group);

  are<(Uint8Array | null)[]>(oprf(p384Group).blindEvaluateEach(bytes, [bytes]));
  are<{ evaluated: Uint8Array[]; proof: Uint8Array }>(voprf(ristretto255).blindEvaluateBatch(bytes, bytes, [bytes]));
  are<Uint8Array>(poprf(ristretto255, bytes).blind(bytes, bytes).tweakedKey);
  are<string>(nobleNist.p256_hasher.hashToCurve(bytes).toHex(false), nobleNist.p256_oprf.name);
  are<boolean>(noble25519.ristretto255_hasher.deriveToCurve(bytes).equals(noble25519.ristretto255.Point.BASE));

  are<Uint8Array>(sm2dsa.sign(bytes, sm2.prepareSecretKey(bytes), { id: bytes, format: 'der' }));
  are<boolean>(await sm2dsa.verifyAsync(bytes, bytes, bytes), await verifyStream(sm2dsa, bytes, [bytes], bytes));
  are<Uint8Array>(await signStream(sm2dsa, [bytes], bytes, { id: bytes }));
}

export function explanations(): void {
  are<string | undefined>(
    explain(p256, bytes, bytes, p256.preparePublicKey(bytes), { format: 'der', hash: 'sha1' }),
    explain(ed25519, bytes, bytes, bytes, { ph: true, zip215: true }),
    explain(sm2dsa, bytes, bytes, bytes, { id: bytes }),
    ...[schnorr, x25519, ted127, getCurve('p384')].map((curve) => explain(curve, bytes, bytes, bytes)),
  );
}

/** WebCrypto, `Blob` and `Response` take only bytes that are on an ArrayBuffer. */
export async function resultsForTheWeb(): Promise<void> {
  const { Point, Scalar, utils } = p256;
  const key = ed25519.prepareSecretKey(bytes);
  const verifiable = voprf(ristretto255);
  const { evaluated, proof } = verifiable.blindEvaluate(bytes, bytes, bytes);
  are<BufferSource & BlobPart & BodyInit>(
    ...Object.values(x25519.keygen()),
    ...[key.publicKey, key.exportBytes(), p256.preparePublicKey(bytes).toBytes(), utils.randomSecretKey()],
    ...[x25519.deriveSecret(bytes, bytes), p256.getSharedSecret(bytes, bytes), p256.getPublicKey(bytes, false)],
    ...[p256.sign(bytes, bytes), await schnorr.signAsync(bytes, bytes), sm2dsa.sign(bytes, bytes)],
    ...[await signStream(p256, bytes, bytes), p256.recoverPublicKey(bytes, bytes), ed448.utils.toMontgomery(bytes)],
    ...[Point.BASE.toBytes(), Scalar.add(bytes, bytes), ristretto255.Point.BASE.toBytes()],
    ...[evaluated, proof, verifiable.blind(bytes).blinded, verifiable.evaluate(bytes, bytes)],
    ...[tiny.sign(bytes, bytes), tiny.signRecoverable(bytes, bytes).signature, nobleNist.p256.sign(bytes, bytes)],
  );
  are<(BufferSource | null)[]>(ed25519.signEach([toSign]), await p256.getPublicKeyEachAsync([bytes]));
  // Arguments may still be on any buffer.
  verifiable.finalizeBatch([{ input: bytes, blind: bytes, blinded: bytes, evaluated: bytes }], bytes, bytes);
}

export function existingPrograms(): void {
  for (const { path, version, accelerated, reason } of [...report(), ...reportVerifying()]) {
    are<string | undefined>(path, version, reason);
    are<boolean>(accelerated);
  }
  are<{ name: string }>(esbuild(), rollup({ accelerate: 'verify' }), vite({ accelerate: false, addon: ['linux-x64'] }));
  webpack().apply({});
}
