/** What a table costs on each kind of curve, and how its kernel is asked for one. */
import type { CurveContext } from '../call/context.ts';
import type { Earning } from '../runtime/key-tables.ts';

/**
 * By the time that a key gets a table, it has had so many uses that the build adds less than half to their time without
 * one. Beside a build, a call is cheapest on an Edwards or Montgomery curve, and next with the endomorphism of a = 0.
 * Curve25519's wide table is built in four lanes, and costs about what a small one does.
 */
function pricesOn({ form, params, slot }: CurveContext): Earning['prices'] {
  if (form !== 'weierstrass') return [26, slot.familyModule.source.name === 'x25519' ? 26 : 54];
  return Reflect.get(params, 'a') === 0n ? [12, 30] : [8, 18];
}

export function earningOn(context: CurveContext): Earning {
  const { form, slot } = context;
  const module = slot.familyModule;
  const name = `${form}KeyTable` as const;
  let wideBytes: number | undefined;
  return {
    module,
    prices: pricesOn(context),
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
