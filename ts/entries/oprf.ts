/** `curvelanes/oprf` */
export { oprf, poprf, voprf } from '../scheme/oprf/calls.ts';
