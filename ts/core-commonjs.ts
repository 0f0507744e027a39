/** What the core of the CommonJS build has beside core.ts. Its families cannot import their wasm. */
export { once } from './curve/once.ts';
export { textAt } from './runtime/backend/installed.ts';
