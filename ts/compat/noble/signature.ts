/** noble's Signature: an ECDSA signature as bigints. Signatures are public. */
import { CurveError, fromDer, lengthOf, readNumber, toDer, writeNumber } from '../../core.ts';
import type { WeierstrassCurve } from '../../types.ts';
import { rangeError } from '../errors.ts';
import { bigintIn, bytesIn, fromHex, hexIn, mistyped, toHex } from './arguments.ts';
import type { Bytes, ECDSASignature, ECDSASignatureCons, ECDSASignatureFormat, WeierstrassPoint } from './types.ts';

export function formatIn(format: unknown = 'compact'): ECDSASignatureFormat {
  if (format === 'compact' || format === 'recovered' || format === 'der') return format;
  if (typeof format !== 'string') throw mistyped('format', 'a string', format);
  throw rangeError('INVALID_ARGUMENT', 'format must be compact, recovered or der; pass one of them');
}

/** Checks its length, where the format fixes one. */
export const signatureIn = ({ lengths }: WeierstrassCurve, value: unknown, format: ECDSASignatureFormat): Uint8Array =>
  format === 'der'
    ? bytesIn('signature', value)
    : bytesIn('signature', value, lengths.signature + Number(format === 'recovered'));

const invalid = (message: string): CurveError => new CurveError('INVALID_SIGNATURE', message);

export function signatureClass(
  curve: WeierstrassCurve,
  recover: (signature: Uint8Array, digest: Uint8Array) => WeierstrassPoint,
): ECDSASignatureCons {
  const width = curve.lengths.secretKey;
  const order = curve.params.r;

  function halfIn(name: string, value: bigint): bigint {
    if (bigintIn(name, value) > 0n && value < order) return value;
    throw invalid(`${name} must be from 1 to n - 1; check the signature's format and its curve`);
  }

  const digitsOf = (half: bigint): string => half.toString(16).padStart(2 * width, '0');

  /** An array of this length is slow to make, so one serves every signature that is on its way to or from DER. */
  const compact = new Uint8Array(2 * width);

  class Signature implements ECDSASignature {
    readonly r: bigint;
    readonly s: bigint;
    readonly recovery?: number;

    constructor(r: bigint, s: bigint, recovery?: number | null) {
      this.r = halfIn('r', r);
      this.s = halfIn('s', s);
      this.recovery = recovery ?? undefined;
      if (![undefined, 0, 1, 2, 3].includes(this.recovery))
        throw invalid('recovery must be 0, 1, 2 or 3; subtract any offset');
      Object.freeze(this);
    }

    static fromBytes(given: Uint8Array, wanted?: ECDSASignatureFormat): Signature {
      const format = formatIn(wanted);
      const read = signatureIn(curve, given, format);
      const bytes = format === 'der' ? fromDer(read, compact.fill(0)) : read;
      if (!bytes) throw rangeError('INVALID_SIGNATURE', 'signature must be strict DER; check its format and its curve');
      const last = lengthOf(bytes) - 1;
      const r = readNumber(bytes, last - width, width, -1);
      return new Signature(r, readNumber(bytes, last, width, -1), format === 'recovered' ? bytes[0] : undefined);
    }

    static fromHex(hex: string, format?: ECDSASignatureFormat): Signature {
      if (hexIn(hex).length !== 4 * width || formatIn(format) !== 'compact')
        return Signature.fromBytes(fromHex(hex), format);
      return new Signature(BigInt(`0x${hex.slice(0, 2 * width)}`), BigInt(`0x${hex.slice(2 * width)}`));
    }

    addRecoveryBit(recovery: number): Signature & { recovery: number } {
      return new Signature(this.r, this.s, recovery) as Signature & { recovery: number };
    }

    hasHighS(): boolean {
      return 2n * this.s > order;
    }

    recoverPublicKey(messageHash: Uint8Array): WeierstrassPoint {
      return recover(this.toBytes('recovered'), messageHash);
    }

    toBytes(wanted?: ECDSASignatureFormat): Bytes {
      const format = formatIn(wanted);
      const hasId = format === 'recovered';
      if (hasId && this.recovery === undefined)
        throw invalid('the signature must have a recovery id; call addRecoveryBit');
      const bytes = format === 'der' ? compact : new Uint8Array(2 * width + Number(hasId));
      bytes[0] = this.recovery ?? 0;
      writeNumber(this.r, bytes, bytes.length - 1 - width, width, -1);
      writeNumber(this.s, bytes, bytes.length - 1, width, -1);
      return format === 'der' ? toDer(bytes) : bytes;
    }

    toHex(format?: ECDSASignatureFormat): string {
      return formatIn(format) === 'compact' ? digitsOf(this.r) + digitsOf(this.s) : toHex(this.toBytes(format));
    }
  }

  Object.freeze(Signature.prototype);
  return Object.freeze(Signature) as ECDSASignatureCons;
}
