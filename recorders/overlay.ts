type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Lays `overlay` over `base`, changing neither. Objects merge deeply, null deletes a key, and all else replaces. */
export function mergeOverlay(base: Fields, overlay: unknown): Fields {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(isFields(overlay) ? overlay : {})) {
    const under = merged.get(key);
    if (value === null) merged.delete(key);
    else if (isFields(value)) merged.set(key, mergeOverlay(isFields(under) ? under : {}, value));
    else if (value !== undefined) merged.set(key, value);
  }
  return Object.fromEntries(merged);
}
