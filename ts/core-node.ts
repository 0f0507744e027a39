/** Node's two flavours of the core export these beside what core.ts does. */
export { once } from './curve/once.ts';
export { readText, textAt, wasmAt } from './runtime/backend/installed.ts';
