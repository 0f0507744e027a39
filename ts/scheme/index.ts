/** What the entry points of groups and of OPRFs use. */
export { curveGroup } from './hashing/calls.ts';
export { oprf, poprf, voprf } from './oprf/calls.ts';
export { ristrettoGroup } from './ristretto/calls.ts';
