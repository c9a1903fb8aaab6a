function pathsUnder(value: unknown, path: string): string[] {
  if (typeof value !== "object" || value === null) return [path];
  const inner = Array.isArray(value)
    ? value.flatMap((item) => pathsUnder(item, `${path}[]`))
    : Object.entries(value).flatMap(([key, item]) => pathsUnder(item, path ? `${path}.${key}` : key));
  if (inner.length > 0) return inner;
  return [Array.isArray(value) ? `${path}[]` : path];
}

/** The sorted, distinct paths to a value's leaves, such as `message.content[].text`. An empty container is a leaf. */
export function keyPaths(value: unknown): string[] {
  return [...new Set(pathsUnder(value, ""))].filter(Boolean).sort();
}
