/** The core of the CommonJS build, whose families cannot import their wasm. */
export { textAt } from './backend/installed.ts';
export * from './core.ts';
