/** An Edwards curve: EdDSA and ECDH. */
import { CurveContext, type CurveSlot, type Description } from '../call/context.ts';
import { curvePointClass } from '../group/additive.ts';
import { type Coordinates, INTEGERS } from '../group/coordinates.ts';
import { edwardsGroup } from '../group/edwards.ts';
import { eddsa } from '../scheme/eddsa/calls.ts';
import { takingExpanded } from '../scheme/eddsa/expanded-key.ts';
import { edwardsKeys } from '../scheme/edwards-keys.ts';
import { publicParts } from '../scheme/prepared-keys.ts';
import type { CurveUtils, EdwardsCurve, EdwardsPointClass, PlainEdwardsCurve } from '../types.ts';
import { commonMembers } from './common.ts';

/** `asMontgomery` is for keys that do ECDH in their Montgomery form, and `coordinates` for a curve that is not over F_p. */
export function edwards<C>(
  description: Description<PlainEdwardsCurve<C>['params']> & {
    incomplete?: true;
    asMontgomery?: true;
    prehashBytes?: number;
  },
  base: { x: C; y: C },
  slot: CurveSlot,
  coordinates: Coordinates<unknown> = INTEGERS,
): PlainEdwardsCurve<C> {
  const { id, incomplete, asMontgomery } = description;
  const { size, scalarSize } = slot.familyModule.source.shape;
  const context = new CurveContext(description, slot, 'edwards', size, scalarSize);
  const keys = edwardsKeys(context, 'edwards');
  const lengths = { publicKey: scalarSize, signature: 2 * scalarSize, sharedSecret: asMontgomery ? size : scalarSize };
  const common = commonMembers(description, keys, lengths);
  const conversions: Omit<EdwardsCurve['utils'], keyof CurveUtils> = {
    toMontgomery: (key) => keys.orThrow(context.run('edwardsToMontgomery', keys.publicFields(publicParts(id, key)))),
    toMontgomerySecret: (key) => keys.orThrow(context.run('edwardsToMontgomerySecret', [keys.secretField(key)])),
  };
  const Point = curvePointClass<EdwardsPointClass<C>>(edwardsGroup(context, base, coordinates, incomplete));
  return Object.freeze<PlainEdwardsCurve<C>>({
    ...common,
    ...(id === 'ed25519' && takingExpanded(common, Point)),
    ...eddsa(keys, description.prehashBytes),
    form: 'edwards',
    utils: Object.freeze({ ...common.utils, ...(asMontgomery && conversions) }),
    Point,
  });
}
