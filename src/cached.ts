type Known<Key, Value> = Pick<Map<Key, Value>, "get" | "delete"> & { set(key: Key, value: Value): unknown };

/** What the map has for this key, which is made and kept the first time. */
export function cached<Key, Value>(known: Known<Key, Value>, key: Key, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

/** The same for work that may fail for a passing reason. A failure is forgotten, so the next caller tries again. */
export function cachedUnlessFailed<Key, Value>(
  known: Known<Key, Promise<Value>>,
  key: Key,
  make: () => Promise<Value>,
): Promise<Value> {
  return cached(known, key, () => {
    const work = make();
    work.catch(() => known.delete(key));
    return work;
  });
}
