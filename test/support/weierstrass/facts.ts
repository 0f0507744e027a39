/** What is known about a Weierstrass curve apart from the library. */
import { ecdsaReference } from '../reference/ecdsa.ts';
import { type Parameters, weierstrassGroup } from '../reference/weierstrass.ts';
import { badWeierstrassKeys } from './points.ts';

export function weierstrassFacts(row: Parameters) {
  const group = weierstrassGroup(row);
  const { r, Fr } = group;
  const outOfRange = [0n, r, r + 1n, (1n << BigInt(Fr.bits)) + 1n, Fr.limit - 1n];
  return {
    group,
    reference: ecdsaReference(group),
    badKeys: badWeierstrassKeys(group),
    badSecrets: outOfRange.filter((k) => k < Fr.limit).map(Fr.toBytes),
  };
}
