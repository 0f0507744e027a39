/** Weierstrass curves: SEC 1 keys, ECDH and ECDSA. */
import { mapIndexed, readItems, readOptions, refuseExtra } from '../arguments.ts';
import { twins } from '../batch.ts';
import type { Description } from '../curve.ts';
import type { Row } from '../records.ts';
import { orNull } from '../results.ts';
import type { HashName, WeierstrassCurve } from '../types.ts';
import type { WeierstrassParams } from './descriptor.ts';
import { ecdsaCalls } from './ecdsa.ts';
import { encodingOf, keyCalls } from './keys.ts';
import { weierstrassPointClass } from './point.ts';
import { type Encoding, type Place, Site } from './site.ts';

export function curveAt(site: Site, base: { x: bigint; y: bigint }, hash?: HashName): WeierstrassCurve {
  const { kernel, fieldBytes, scalarBytes } = site;
  const { id, status, params } = site.description;
  const deriveRow = ([secretKey, publicKey]: unknown[]): Row => [
    site.secretField(secretKey),
    ...site.publicFields(publicKey),
  ];
  const derive = (keys: unknown[], encoding: Encoding): Uint8Array =>
    site.orThrow(kernel.one('weierstrassDerive', deriveRow(keys), site.encoded(encoding)));

  return Object.freeze<WeierstrassCurve>({
    id,
    form: 'weierstrass',
    status,
    params: Object.freeze(params),
    lengths: Object.freeze({
      secretKey: scalarBytes,
      publicKey: 1 + fieldBytes,
      signature: 2 * scalarBytes,
      sharedSecret: fieldBytes,
    }),
    ...keyCalls(site),
    ...ecdsaCalls(site, { hash }),
    deriveSecret(secretKey, publicKey, options?: unknown) {
      refuseExtra('deriveSecret', options);
      return derive([secretKey, publicKey], 'xOnly');
    },
    ...twins('deriveSecretEach', kernel, (items, options, run) => {
      readOptions(options, []);
      const rows = mapIndexed(readItems(items, ['secretKey', 'publicKey']), 'items', deriveRow);
      return run({ name: 'weierstrassDerive', rows, variant: site.encoded('xOnly'), finish: orNull });
    }),
    getSharedSecret: (secretKey, publicKey, compressed) =>
      derive([secretKey, publicKey], encodingOf(site, 'compressed', compressed)),
    Point: weierstrassPointClass(site, base),
  });
}

export const weierstrass = (
  description: Description<WeierstrassParams>,
  base: { x: bigint; y: bigint },
  place: Place,
): WeierstrassCurve => curveAt(new Site(description, place), base);
