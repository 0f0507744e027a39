/** Secret keys, fresh or from a seed. */
import type { CurveContext } from '../../call/context.ts';
import { copyOf } from '../../core.ts';
import type { Curve } from '../../types.ts';
import { bytesIn, translated } from './arguments.ts';
import type { Bytes } from './types.ts';

type Source = Pick<Curve, 'getPublicKey' | 'utils'> & { lengths: { secretKey: number } };

/** On a Weierstrass curve, the optional module of `seeds` reduces a longer seed to a key. Otherwise the seed is the key. */
export function keyMaker({ getPublicKey: publicKeyOf, lengths, utils }: Source, seeds?: CurveContext) {
  const seedLength = Math.ceil((seeds ? 1.5 : 1) * lengths.secretKey);

  function randomSecretKey(given?: unknown): Bytes {
    if (given === undefined) return utils.randomSecretKey();
    const seed = bytesIn('seed', given, seedLength);
    if (!seeds) return copyOf('seed', seed) as Bytes;
    return seeds.run('keyFromSeed', [seed], seeds.options(0, lengths.secretKey)) as Bytes;
  }

  const getPublicKey = (secretKey: unknown): Bytes => translated(() => publicKeyOf(bytesIn('secretKey', secretKey)));

  function keygen(seed?: unknown) {
    const secretKey = randomSecretKey(seed);
    return { secretKey, publicKey: getPublicKey(secretKey) };
  }

  return { seedLength, randomSecretKey, keygen, getPublicKey };
}
