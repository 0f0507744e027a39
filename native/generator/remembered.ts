/** Gives what `cache` has under `key`. If it has nothing, `make` fills that place first. */
export function remembered<Key, Value>(
  cache: Pick<Map<Key, Value>, 'get'> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}
