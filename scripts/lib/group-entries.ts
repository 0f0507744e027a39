/** The entry points `curvelanes/group/<id>`, made from the table of suites. */
import { HASH } from '../../native/abi/frame.ts';
import type { CurveRow } from '../../native/generator/curves.ts';
import { familyOf } from '../../native/generator/families.ts';
import { divide, modulo } from '../../native/generator/integers.ts';
import { elementBytes, SUITES, type Suite } from '../../native/generator/suites.ts';
import { bigints, bundleOf, curvePath, type Exported, type ModuleText, slotOf, typesPath } from './module-text.ts';

const suiteOf = ({ id }: CurveRow): Suite => SUITES[familyOf(id).name];

/** A group of RFC 9496 has an id of its own. Any other group is its curve, with more calls. */
export const groupId = (row: CurveRow, { name }: Exported): string =>
  name === 'ristretto' ? (suiteOf(row).ristretto as string) : row.id;

export const groupPath = (row: CurveRow, protocol: Exported): string => `curve/group/${groupId(row, protocol)}.js`;

/** RFC 9497 takes 64 bytes of SHAKE256, and as many for a scalar of either group of RFC 9496. */
const DIGEST_BYTES: Readonly<Record<string, number>> = { sha256: 32, sha384: 48, sha512: 64, shake256: 64 };
const RISTRETTO_SCALAR_BYTES = 64;

/** Writes the `Suite` of ts/scheme/hashing/suite.ts. */
function suiteText({ hash, security }: Suite, more: object): string {
  const digestBytes = DIGEST_BYTES[hash];
  const tagBytes = hash === 'shake256' ? security / 4 : digestBytes;
  return JSON.stringify({ hash: HASH[hash], digestBytes, tagBytes, ...more });
}

const useCurve = (out: ModuleText, row: CurveRow): string => out.use('curve', curvePath(row), row.id);

/** Gives the arguments of `curveGroup`. */
function curveInputs(out: ModuleText, row: CurveRow, suite: Suite): string[] {
  const isWeierstrass = row.form === 'weierstrass';
  const parts = [undefined, 'map', ...(isWeierstrass && suite.oprf ? ['seed'] : [])];
  const text = suiteText(suite, {
    uniformBytes: elementBytes(row.r, suite),
    ...(isWeierstrass ? { oprf: suite.oprf } : { reversed: true }),
  });
  return [useCurve(out, row), text, ...parts.map((part) => slotOf(out, row.id, part))];
}

/** Gives the arguments of `ristrettoGroup`. */
function ristrettoInputs(out: ModuleText, edwards: CurveRow, suite: Suite): string[] {
  const { p, r, h } = edwards;
  const { x, y } = edwards.generator as { x: bigint; y: bigint };
  // decaf448's generator is twice the curve's, on which a = 1.
  const doubled = h === 4n;
  const [xx, yy] = [x * x, y * y];
  const base = doubled
    ? { x: divide(2n * x * y, xx + yy, p), y: divide(modulo(yy - xx, p), 2n - xx - yy, p) }
    : { x, y };
  const description = `{ id: '${suite.ristretto}', status: 'standard', params: ${bigints({ p, r, h: 1n })}${doubled ? ', doubled: true' : ''} }`;
  const text = suiteText(suite, { uniformBytes: RISTRETTO_SCALAR_BYTES, oprf: suite.oprf });
  return [description, bigints(base), text, slotOf(out, edwards.id, 'ristretto')];
}

export function defineGroup(out: ModuleText, row: CurveRow, protocol: Exported): void {
  const [id, maker] = [groupId(row, protocol), out.use(protocol.maker, bundleOf(protocol))];
  const inputs = (id === row.id ? curveInputs : ristrettoInputs)(out, row, suiteOf(row));
  out.define(id, `${maker}(${inputs.join(', ')})`);
}

export function declareGroup(out: ModuleText, row: CurveRow, protocol: Exported): void {
  const [id, type] = [groupId(row, protocol), out.use(protocol.type, typesPath(protocol))];
  out.declare(id, id === row.id ? `${type}<typeof ${useCurve(out, row)}>` : type);
}
