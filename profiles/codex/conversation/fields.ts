/** Records come from files and sockets, so any field may be missing or of another type. */
export type Fields = Readonly<Record<string, unknown>>;

const NONE: Fields = {};

export function fields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : NONE;
}

export function string(value: unknown): string | null {
  return typeof value === "string" ? value : null;
}

export function list(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function strings(value: unknown): string[] {
  return list(value).filter((entry) => typeof entry === "string");
}

/** The JSON inside a string field, or undefined if there is none. */
export function embeddedJson(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : undefined;
  } catch {
    return undefined;
  }
}
