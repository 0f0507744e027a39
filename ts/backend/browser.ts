/** Browsers and bundles get wasm. */
export { openWasm as openPort } from './wasm.ts';
