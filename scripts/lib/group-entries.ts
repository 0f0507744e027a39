/** The entry points `curvelanes/group/<id>`, made from the table of suites. */
import { HASH } from '../../native/abi/frame.ts';
import type { CurveRow } from '../../native/generator/curves.ts';
import { familyOf } from '../../native/generator/families.ts';
import { divide, modulo } from '../../native/generator/integers.ts';
import { elementBytes, SUITES, type Suite } from '../../native/generator/suites.ts';
import {
  bigints,
  bundleOf,
  constant,
  curvePath,
  declared,
  type Exported,
  importing,
  type ModuleText,
  slotsIn,
  typesPath,
} from './module-text.ts';

const groupPath = (id: string): string => `curve/group/${id}.js`;

/** RFC 9497 takes 64 bytes of SHAKE256, and as many for a scalar of either group of RFC 9496. */
const DIGEST_BYTES: Readonly<Record<string, number>> = { sha256: 32, sha384: 48, sha512: 64, shake256: 64 };
const RISTRETTO_SCALAR_BYTES = 64;

/** Writes the `Suite` of ts/scheme/hashing/suite.ts. */
function suiteText({ hash, security }: Suite, more: object): string {
  const digestBytes = DIGEST_BYTES[hash];
  return JSON.stringify({
    hash: HASH[hash],
    digestBytes,
    tagBytes: hash === 'shake256' ? security / 4 : digestBytes,
    ...more,
  });
}

/** A group's module, apart from what its protocol's row says. */
interface Group {
  readonly id: string;
  /** The arguments of the protocol's maker, and the lines that import what they name. */
  readonly inputs: readonly string[];
  readonly imports: string;
  /** A group that extends a curve imports it as `curve`, by this line. */
  readonly curve?: string;
}

function curveGroup(row: CurveRow, suite: Suite): Group {
  const { id, form, r } = row;
  const path = groupPath(id);
  const isWeierstrass = form === 'weierstrass';
  const { imports, slots } = slotsIn(path, id, ['', 'map', ...(isWeierstrass && suite.oprf ? ['seed'] : [])]);
  const text = suiteText(suite, {
    uniformBytes: elementBytes(r, suite),
    ...(isWeierstrass ? { oprf: suite.oprf } : { reversed: true }),
  });
  return { id, inputs: ['curve', text, ...slots], imports, curve: importing(path, `${id} as curve`, curvePath(row)) };
}

function ristrettoGroup(edwards: CurveRow, suite: Suite): Group {
  const id = suite.ristretto as string;
  const { p, r, h } = edwards;
  const { x, y } = edwards.generator as { x: bigint; y: bigint };
  // decaf448's generator is twice the curve's, on which a = 1.
  const doubled = h === 4n;
  const [xx, yy] = [x * x, y * y];
  const base = doubled
    ? { x: divide(2n * x * y, xx + yy, p), y: divide(modulo(yy - xx, p), 2n - xx - yy, p) }
    : { x, y };
  const description = `{ id: '${id}', status: 'standard', params: ${bigints({ p, r, h: 1n })}${doubled ? ', doubled: true' : ''} }`;
  const { imports, slots } = slotsIn(groupPath(id), edwards.id, ['ristretto']);
  const text = suiteText(suite, { uniformBytes: RISTRETTO_SCALAR_BYTES, oprf: suite.oprf });
  return { id, inputs: [description, bigints(base), text, ...slots], imports };
}

/** Each of these writes the arguments of the maker that has its name. */
const GROUPS: Readonly<Record<string, typeof curveGroup>> = { curveGroup, ristrettoGroup };

/** Gives the group that a protocol makes of this curve. */
export function groupOf(row: CurveRow, { maker }: Exported): Group & { path: string } {
  const group = GROUPS[maker](row, SUITES[familyOf(row.id).name]);
  return { ...group, path: groupPath(group.id) };
}

export function groupModule(row: CurveRow, protocol: Exported): [path: string, ModuleText] {
  const { maker, type } = protocol;
  const { id, path, inputs, imports, curve = '' } = groupOf(row, protocol);
  const code =
    importing(path, maker, bundleOf(protocol)) + curve + imports + constant(id, `${maker}(${inputs.join(', ')})`);
  const types =
    importing(path, `type ${type}`, typesPath(protocol)) + curve + declared(id, curve ? `${type}<typeof curve>` : type);
  return [path, { code, types }];
}
