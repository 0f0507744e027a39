/** Secret keys, fresh or from a seed. */
import type { CurveContext } from '../../call/context.ts';
import { copyOf } from '../../core.ts';
import type { Curve } from '../../types.ts';
import { bytesIn, translated } from './arguments.ts';
import type { Bytes, MontgomeryECDH } from './types.ts';

type Source = Pick<Curve, 'getPublicKey' | 'utils'> & { lengths: { secretKey: number } };

export interface KeyMaker {
  readonly seedLength: number;
  readonly randomSecretKey: MontgomeryECDH['utils']['randomSecretKey'];
  readonly keygen: MontgomeryECDH['keygen'];
  readonly getPublicKey: MontgomeryECDH['getPublicKey'];
}

/** On a Weierstrass curve, the optional module of `seeds` reduces a longer seed to a key. Otherwise the seed is the key. */
export function keyMaker({ getPublicKey: publicKeyOf, lengths, utils }: Source, seeds?: CurveContext): KeyMaker {
  const seedLength = Math.ceil((seeds ? 1.5 : 1) * lengths.secretKey);

  function secretKeyFrom(given: unknown): Uint8Array {
    if (given === undefined) return utils.randomSecretKey();
    const seed = bytesIn('seed', given, seedLength);
    if (!seeds) return copyOf('seed', seed);
    return seeds.run('keyFromSeed', [seed], seeds.options(0, lengths.secretKey)) as Uint8Array;
  }

  const randomSecretKey = (seed?: unknown): Bytes => secretKeyFrom(seed) as Bytes;
  const getPublicKey = (secretKey: unknown): Bytes => translated(() => publicKeyOf(bytesIn('secretKey', secretKey)));

  function keygen(seed?: unknown): ReturnType<KeyMaker['keygen']> {
    const secretKey = randomSecretKey(seed);
    return { secretKey, publicKey: getPublicKey(secretKey) };
  }

  return { seedLength, randomSecretKey, keygen, getPublicKey };
}
