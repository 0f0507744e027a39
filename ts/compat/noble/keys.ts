/** Secret keys, fresh or from a seed. */
import { copyOf, type Site } from '../../core.ts';
import type { Curve } from '../../types.ts';
import { bytesIn, translated } from './arguments.ts';
import type { MontgomeryECDH } from './types.ts';

type Source = Pick<Curve, 'getPublicKey' | 'utils'> & { lengths: { secretKey: number } };

export interface KeyMaker {
  readonly seedLength: number;
  readonly randomSecretKey: MontgomeryECDH['utils']['randomSecretKey'];
  readonly keygen: MontgomeryECDH['keygen'];
  readonly getPublicKey: MontgomeryECDH['getPublicKey'];
}

/** With the `site` of a Weierstrass curve, the kernel reduces a longer seed to a key. Otherwise the seed is the key. */
export function keyMaker({ getPublicKey: publicKeyOf, lengths, utils }: Source, site?: Site): KeyMaker {
  const seedLength = Math.ceil((site ? 1.5 : 1) * lengths.secretKey);

  function randomSecretKey(given?: unknown): Uint8Array {
    if (given === undefined) return utils.randomSecretKey();
    const seed = bytesIn('seed', given, seedLength);
    if (!site) return copyOf('seed', seed);
    return site.orThrow(site.kernel.one('weierstrassKeyFromSeed', [seed], site.variant(0, lengths.secretKey)));
  }

  const getPublicKey = (secretKey: unknown): Uint8Array =>
    translated(() => publicKeyOf(bytesIn('secretKey', secretKey)));

  function keygen(seed?: unknown): ReturnType<KeyMaker['keygen']> {
    const secretKey = randomSecretKey(seed);
    return { secretKey, publicKey: getPublicKey(secretKey) };
  }

  return { seedLength, randomSecretKey, keygen, getPublicKey };
}
