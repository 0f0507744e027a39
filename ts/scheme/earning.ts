/** What a table costs on each kind of curve, and how its kernel is asked for one. */
import type { CurveContext } from '../call/context.ts';
import type { Earning } from '../runtime/key-tables.ts';
import type { FamilyModule } from '../runtime/module.ts';

/**
 * By the time that a key gets a table, it has had so many uses that the build adds less than half to their time without
 * one. Beside a build, a call is cheapest on an Edwards or Montgomery curve, and next with the endomorphism of a = 0.
 */
function pricesOn({ form, params, module }: CurveContext): Earning['prices'] {
  if (!globalThis.WITHOUT_ADDON) {
    const price = priceInLanes(module);
    if (price) return [price, price];
  }
  if (form !== 'weierstrass') return [26, 54];
  return Reflect.get(params, 'a') === 0n ? [12, 30] : [8, 18];
}

/** These families' wide tables are built in lanes and cost about what a small one does, so they take its place. */
function priceInLanes({ source, instance }: FamilyModule): number | undefined {
  const { kernel } = instance.backend;
  if (kernel !== 'avx2' && kernel !== 'ifma') return undefined;
  // IFMA makes a call without a table cheaper, so more of them must pay for one.
  const prices: Record<string, number> =
    kernel === 'ifma' ? { x25519: 26, p256: 14, secp256k1: 13 } : { x25519: 20, p256: 9, secp256k1: 12 };
  return prices[source.name];
}

export function earningOn(context: CurveContext): Earning {
  const { form, module } = context;
  const name = `${form}KeyTable` as const;
  let prices: Earning['prices'] | undefined;
  let wideBytes: number | undefined;
  return {
    module,
    get prices() {
      prices ??= pricesOn(context);
      return prices;
    },
    wideBytes() {
      // Ed448's small table is read in IFMA's lanes, and its wide one is not.
      if (!globalThis.WITHOUT_ADDON && module.source.name === 'x448' && module.instance.backend.kernel === 'ifma')
        return 0;
      wideBytes ??= (context.run(name, []) as Uint8Array).reduceRight((sum, byte) => 256 * sum + byte);
      return wideBytes;
    },
    fill: (row) => void context.run(name, row),
  };
}
