import { isFields } from "../../profiles/json.js";

export interface LeafOptions {
  /** What to put between the brackets for an item of a list. By default, nothing. */
  label?(item: unknown, index: number): string;
  /** Whether to take the value under this key as a leaf, whatever it holds. */
  stopsAt?(key: string): boolean;
}

/** Every scalar and empty container in a JSON value, with its path, such as `input[].content`. */
export function* leaves(value: unknown, options: LeafOptions = {}, path = ""): Generator<[string, unknown]> {
  if (Array.isArray(value) && value.length > 0) {
    for (const [index, item] of value.entries()) {
      yield* leaves(item, options, `${path}[${options.label?.(item, index) ?? ""}]`);
    }
  } else if (isFields(value) && Object.keys(value).length > 0) {
    for (const [key, inner] of Object.entries(value)) {
      const below = path ? `${path}.${key}` : key;
      if (options.stopsAt?.(key)) yield [below, inner];
      else yield* leaves(inner, options, below);
    }
  } else yield [path, value];
}

/** The value that has `value` at a dotted path. */
export const nested = (key: string, value: unknown): Record<string, unknown> =>
  key.split(".").reduceRight((inner, part) => ({ [part]: inner }), value) as Record<string, unknown>;
