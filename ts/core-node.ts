/** What the core of Node's ES modules has beside core.ts. */
export { once } from './curve/once.ts';
export { readText } from './runtime/backend/installed.ts';
