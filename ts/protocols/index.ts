/** What the entry points of groups and of OPRFs use. */
export { curveGroup } from './curve-group.ts';
export { oprf, poprf, voprf } from './oprf.ts';
export { ristrettoGroup } from './ristretto.ts';
