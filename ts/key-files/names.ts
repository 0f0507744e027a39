/** What each format calls a curve, and which of the caller's curves a file means. */
import { CurveError } from '../core.ts';
import type { Curve, WeierstrassCurve } from '../types.ts';
import { fingerprintOf } from './fingerprint.ts';
import { quoted } from './refusals.ts';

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

export const isWeierstrass = (curve: Curve): curve is WeierstrassCurve => curve.form === 'weierstrass';

function hasParameters(curve: Curve, { p, a, b, r, h = curve.params.h, generator }: Parameters): boolean {
  if (!isWeierstrass(curve)) return false;
  const { params, Point } = curve;
  if (p !== params.p || a !== params.a || b !== params.b || r !== params.r || h !== params.h) return false;
  return [true, false].some((compressed) => Point.BASE.toBytes(compressed).join() === generator.join());
}

/** The curves that one call allows. */
export class Allowed {
  constructor(
    readonly table: readonly Names[],
    readonly curves: readonly Curve[],
  ) {}

  #unknown(name: string): CurveError {
    const message = `input is a key on a curve that this library does not have, ${name}; use another key`;
    return new CurveError('UNSUPPORTED_CURVE', message);
  }

  #notAllowed(id: string): CurveError {
    const message = `input is a key on ${id}, which is not in options.curves; add it there if you accept that curve`;
    return new CurveError('UNSUPPORTED_CURVE', message);
  }

  find(id: string): Curve | undefined {
    return this.curves.find((curve) => curve.id === id);
  }

  byId(id: string): Curve {
    const curve = this.find(id);
    if (!curve) throw this.#notAllowed(id);
    return curve;
  }

  byOid(oid: string): Curve {
    const row = this.table.find((each) => each.oid === oid);
    if (!row) throw this.#unknown(`OID ${oid}`);
    return this.byId(row.id);
  }

  byName(names: ReadonlyMap<string, string>, name: unknown): Curve {
    const [id] = [...names].find(([, each]) => each === name) ?? [];
    if (!id) throw this.#unknown(`in this format: ${quoted(name)}`);
    return this.byId(id);
  }

  /** All of them must be equal: with another generator, anyone has the secret of any public key. */
  byParameters(parameters: Parameters | undefined): Curve {
    const curve = parameters && this.curves.find((each) => hasParameters(each, parameters));
    if (curve) return curve;
    const row = parameters && this.table.find(({ fingerprint }) => fingerprint === fingerprintOf(parameters));
    if (row && !this.find(row.id)) throw this.#notAllowed(row.id);
    throw this.#unknown("given by explicit parameters that equal no named curve's");
  }
}
