/** A valid item for each operation that hashes to a group, and for those of ristretto255 and decaf448. */
import { FLAG, MOST_UNIFORM_BYTES } from '../../native/abi/frame.ts';
import { secretMessage } from './group-samples.ts';
import { ask, type Draw, type Sample, type Source } from './source.ts';

const method = () => 'inverse_root';
/** One element comes first, since two would fill a vector of two lanes. */
const flagSets = [FLAG.single, FLAG.single | FLAG.montgomery, FLAG.montgomery, 0];
const mapping = { method, flagSets, passes: (flags: number) => (flags & FLAG.single ? 1 : 2) };

const hashing: Sample = { ...mapping, item: (s) => ({ message: secretMessage(s) }) };
const fromUniform: Sample = { ...mapping, item: (s) => ({ uniform: s.secret(MOST_UNIFORM_BYTES) }) };

/** Zeros give the identity. */
const element = (source: Source, draw: Draw): Uint8Array =>
  ask(source, 'ristrettoMap', { uniform: draw(MOST_UNIFORM_BYTES) }).point;

export const MAP_SAMPLES: Record<string, Sample> = {
  messageExpand: { item: (s) => ({ length: Uint8Array.of(s.prepared ? 1 : 255), message: secretMessage(s) }) },
  pointsHash: hashing,
  ristrettoHash: hashing,
  ristrettoMap: fromUniform,
  ristrettoDecode: { item: (s) => ask(s, 'ristrettoEncode', { point: element(s, s.secret) }), method },
  ristrettoEncode: { item: (s) => ({ point: element(s, s.secretPoint) }), method },
  ristrettoEqual: { item: (s) => ({ left: element(s, s.secret), point: element(s, s.secretPoint) }) },
};
