/** Keeps the results of a pure function by key. They are all dropped once there are `maxEntries`. */
export function memoise<Args extends unknown[], Value>(
  compute: (...args: Args) => Value,
  { key, maxEntries }: { key: (...args: Args) => string; maxEntries: number },
): (...args: Args) => Value {
  const results = new Map<string, Value>();
  return (...args) => {
    const name = key(...args);
    const known = results.get(name);
    if (known !== undefined || results.has(name)) return known as Value;
    if (results.size >= maxEntries) results.clear();
    const value = compute(...args);
    results.set(name, value);
    return value;
  };
}
