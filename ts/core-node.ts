/** The core of Node's ES modules. */
export * from './core.ts';
export { once } from './curve/once.ts';
export { readText } from './runtime/backend/installed.ts';
