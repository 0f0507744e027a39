/** What each format calls a curve, and which of the caller's curves a file means. */

import { CurveError, sameBytes } from '../core.ts';
import type { Curve, WeierstrassCurve } from '../types.ts';
import { fingerprintOf } from './fingerprint.ts';
import { type Foreign, quoted } from './refusals.ts';

/** A row of the curve table. */
export interface Names {
  readonly id: string;
  readonly oid?: string;
  readonly fingerprint?: bigint;
}

export interface Parameters {
  readonly p: bigint;
  readonly a: bigint;
  readonly b: bigint;
  readonly r: bigint;
  readonly h?: bigint;
  /** SEC 1. */
  readonly generator: Uint8Array;
}

/** RFC 7518, RFC 8037 and RFC 8812. */
export const JWK_NAMES: ReadonlyMap<string, string> = new Map([
  ['p256', 'P-256'],
  ['p384', 'P-384'],
  ['p521', 'P-521'],
  ['secp256k1', 'secp256k1'],
  ['ed25519', 'Ed25519'],
  ['ed448', 'Ed448'],
  ['x25519', 'X25519'],
  ['x448', 'X448'],
]);

/** Those that OpenSSH has: RFC 5656 and RFC 8709. */
export const SSH_NAMES: ReadonlyMap<string, string> = new Map([
  ['p256', 'ecdsa-sha2-nistp256'],
  ['p384', 'ecdsa-sha2-nistp384'],
  ['p521', 'ecdsa-sha2-nistp521'],
  ['ed25519', 'ssh-ed25519'],
]);

/** RFC 9053 and RFC 8812: each curve's number, and that of the algorithm that signs on it. */
export const COSE_NAMES: ReadonlyMap<string, { readonly crv: number; readonly alg?: number }> = new Map([
  ['p256', { crv: 1, alg: -7 }],
  ['p384', { crv: 2, alg: -35 }],
  ['p521', { crv: 3, alg: -36 }],
  ['x25519', { crv: 4 }],
  ['x448', { crv: 5 }],
  ['ed25519', { crv: 6, alg: -8 }],
  ['ed448', { crv: 7, alg: -8 }],
  ['secp256k1', { crv: 8, alg: -47 }],
]);

export const isWeierstrass = (curve: Curve): curve is WeierstrassCurve => curve.form === 'weierstrass';

function hasParameters(curve: Curve, { p, a, b, r, h = curve.params.h, generator }: Parameters): boolean {
  if (!isWeierstrass(curve)) return false;
  const { params, Point } = curve;
  if (p !== params.p || a !== params.a || b !== params.b || r !== params.r || h !== params.h) return false;
  return [true, false].some((compressed) => {
    const base = Point.BASE.toBytes(compressed);
    return base.length === generator.length && sameBytes(base, generator);
  });
}

const unsupported = (problem: () => string): Foreign => ({
  refusal: () => new CurveError('UNSUPPORTED_CURVE', `input is a key on ${problem()}`),
});

const unknown = (name: () => string): Foreign =>
  unsupported(() => `a curve that this library does not have, ${name()}; read it with the software that made it`);

/** The curves that one call allows. */
export class Allowed {
  constructor(
    readonly table: readonly Names[],
    readonly curves: readonly Curve[],
  ) {}

  byId(id: string): Curve | Foreign {
    return (
      this.curves.find((curve) => curve.id === id) ??
      unsupported(() => `${id}, which is not in options.curves; add it there if you accept that curve`)
    );
  }

  byOid(oid: string): Curve | Foreign {
    const row = this.table.find((each) => each.oid === oid);
    return row ? this.byId(row.id) : unknown(() => `OID ${oid}`);
  }

  /** `id` is the curve that a format means by `name`, if it is known. */
  byName(id: string | undefined, name: unknown): Curve | Foreign {
    return id ? this.byId(id) : unknown(() => `in this format: ${quoted(name)}`);
  }

  /** All of them must be equal: with another generator, anyone has the secret of any public key. */
  byParameters(parameters: Parameters | undefined): Curve | Foreign {
    const curve = parameters && this.curves.find((each) => hasParameters(each, parameters));
    if (curve) return curve;
    const fingerprint = parameters && fingerprintOf(parameters);
    const row = parameters && this.table.find((each) => each.fingerprint === fingerprint);
    if (row && !this.curves.some(({ id }) => id === row.id)) return this.byId(row.id);
    return unknown(() => "given by explicit parameters that equal no named curve's");
  }
}
