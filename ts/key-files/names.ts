/** What each format calls a curve, and which of the caller's curves a file means. */

import { KEY_NAMES } from 'generated/tables';
import { CurveError, sameBytes } from '../core.ts';
import type { Curve, WeierstrassCurve } from '../types.ts';
import { fingerprintOf } from './fingerprint.ts';
import { type Foreign, quoted } from './refusals.ts';

export interface Parameters {
  readonly p: bigint;
  readonly a: bigint;
  readonly b: bigint;
  readonly r: bigint;
  readonly h?: bigint;
  /** SEC 1. */
  readonly generator: Uint8Array;
}

/** COSE numbers a curve, and the algorithm that signs on it. */
export type CoseNumbers = { readonly crv: number; readonly alg?: number };

/** These come from RFC 7518, 8037 and 8812 for JWK; RFC 9053 and 8812 for COSE; and RFC 5656 and 8709 for OpenSSH. */
export const NAMES: readonly { id: string; jwk: string; cose: CoseNumbers; ssh?: string }[] = [
  { id: 'p256', jwk: 'P-256', cose: { crv: 1, alg: -7 }, ssh: 'ecdsa-sha2-nistp256' },
  { id: 'p384', jwk: 'P-384', cose: { crv: 2, alg: -35 }, ssh: 'ecdsa-sha2-nistp384' },
  { id: 'p521', jwk: 'P-521', cose: { crv: 3, alg: -36 }, ssh: 'ecdsa-sha2-nistp521' },
  { id: 'x25519', jwk: 'X25519', cose: { crv: 4 } },
  { id: 'x448', jwk: 'X448', cose: { crv: 5 } },
  { id: 'ed25519', jwk: 'Ed25519', cose: { crv: 6, alg: -8 }, ssh: 'ssh-ed25519' },
  { id: 'ed448', jwk: 'Ed448', cose: { crv: 7, alg: -8 } },
  { id: 'secp256k1', jwk: 'secp256k1', cose: { crv: 8, alg: -47 } },
];

const ALL_NAMES = /* @__PURE__ */ new Map(
  /* @__PURE__ */ KEY_NAMES.map(({ id, oid }) => [id, { oid, ...NAMES.find((each) => each.id === id) }]),
);
const TITLES = { oid: 'OID', jwk: 'JWK name', cose: 'number in COSE', ssh: 'name in OpenSSH' };

/** Gives the name under which a key on this curve is written, or throws if it has none of that kind. */
export function nameOf<Kind extends keyof typeof TITLES>({ id }: Curve, kind: Kind) {
  const names = ALL_NAMES.get(id);
  if (names?.[kind]) return names[kind];
  const problem = `curve must have a name in this format, but ${id} has no ${TITLES[kind]}`;
  throw new CurveError(
    'UNSUPPORTED_CURVE',
    `${problem}; ${names?.oid ? 'use pem or der' : "store the key's raw bytes"}`,
  );
}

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

/** Finds the one of the caller's curves that a file means. */
export class Allowed {
  constructor(readonly curves: readonly Curve[]) {}

  byId(id: string): Curve | Foreign {
    return (
      this.curves.find((curve) => curve.id === id) ??
      unsupported(() => `${id}, which is not in options.curves; add it there if you accept that curve`)
    );
  }

  byOid(oid: string): Curve | Foreign {
    const row = KEY_NAMES.find((each) => each.oid === oid);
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
    const row = parameters && KEY_NAMES.find((each) => each.fingerprint === fingerprint);
    if (row && !this.curves.some(({ id }) => id === row.id)) return this.byId(row.id);
    return unknown(() => "given by explicit parameters that equal no named curve's");
  }
}
