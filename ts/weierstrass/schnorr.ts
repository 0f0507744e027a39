/** BIP 340 on secp256k1. */
import { mapIndexed, readItems, readOptions, SIGN_SETTINGS, VERIFY_SETTINGS } from '../arguments.ts';
import { twins } from '../batch.ts';
import { checkBytes, lengthOf } from '../bytes.ts';
import { CurveError } from '../errors.ts';
import { secretParts } from '../keys.ts';
import { FRESH, withRandomness } from '../random.ts';
import type { Row } from '../records.ts';
import { isTrue, orNull } from '../results.ts';
import type { Schnorr, WeierstrassCurve } from '../types.ts';
import { keyCalls } from './keys.ts';
import { BYTES, type Place, Site } from './site.ts';

const SIZE = 32;

export function bip340({ status, params, Point }: WeierstrassCurve, place: Place): Schnorr {
  const id = 'schnorr';
  const site = new Site({ id, status, params }, place, id, 'xOnly');
  const { kernel } = site;
  const variant = site.variant(0, 2 * SIZE);

  function signRow([message, secretKey, auxRand]: unknown[]): Row {
    const { expanded } = secretParts(id, secretKey);
    const random = checkBytes('auxRand', auxRand);
    const row = [site.secretField(secretKey), expanded, expanded && BYTES[1], random, checkBytes('message', message)];
    return lengthOf(random) === SIZE ? row : [];
  }

  function verifyRow([signature, message, publicKey]: unknown[]): Row {
    const bytes = checkBytes('signature', signature);
    const row = [bytes, ...site.publicFields(publicKey), checkBytes('message', message), site.tableOf(publicKey)];
    return lengthOf(bytes) === 2 * SIZE ? row : [];
  }

  return Object.freeze<Schnorr>({
    ...keyCalls(site),
    id,
    lengths: Object.freeze({ secretKey: SIZE, publicKey: SIZE, signature: 2 * SIZE }),
    Point,
    sign(message, secretKey, auxRand) {
      const item = [message, secretKey, auxRand === undefined ? FRESH : auxRand];
      return withRandomness([item], SIZE, () => {
        const row = signRow(item);
        if (row.length === 0)
          throw new CurveError('INVALID_ARGUMENT', `auxRand must be ${SIZE} bytes; or leave it out`);
        return site.orThrow(kernel.one('schnorrSign', row, variant));
      });
    },
    ...twins('signEach', kernel, (list, options, run) => {
      readOptions(options, []);
      const items = readItems(list, ['message', 'secretKey', 'auxRand'], SIGN_SETTINGS);
      for (const item of items) if (item[2] === undefined) item[2] = FRESH;
      return withRandomness(items, SIZE, () =>
        run({ name: 'schnorrSign', rows: mapIndexed(items, 'items', signRow), variant, finish: orNull }),
      );
    }),
    verify(signature, message, publicKey, options?: unknown) {
      readOptions(options, []);
      return kernel.one('schnorrVerify', verifyRow([signature, message, publicKey]), site.variant(0)) === true;
    },
    ...twins('verifyEach', kernel, (list, options, run) => {
      readOptions(options, []);
      const rows = mapIndexed(
        readItems(list, ['signature', 'message', 'publicKey'], VERIFY_SETTINGS),
        'items',
        verifyRow,
      );
      return run({ name: 'schnorrVerify', rows, variant, finish: isTrue });
    }),
  });
}
