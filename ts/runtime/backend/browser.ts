/** Browsers and bundles get wasm. */
export { openWasm as openBackend } from './wasm.ts';
