/** `curvelanes/pool` */
export { createPool } from '../pool/index.ts';
