/**
 * Takes the place of node:module in the CommonJS build. That build may be bundled into an ES module or for a browser,
 * where a `require` of one of Node's own modules fails at once; this one waits for a call that a bundle never makes.
 */
export const createRequire = (): ((id: string) => unknown) => (id) => module.require(id);
