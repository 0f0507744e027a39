/** The core of the CommonJS build, whose families cannot import their wasm. */

export * from './core.ts';
export { once } from './curve/once.ts';
export { textAt } from './runtime/backend/installed.ts';
