/** In Node, several modules define a standard curve or a family. They must give the same objects. */
const made = /* @__PURE__ */ new Map<string, unknown>();

/** Gives the first value that came with this key. */
export function once<T>(key: string, value: T): T {
  if (!made.has(key)) made.set(key, value);
  return made.get(key) as T;
}
