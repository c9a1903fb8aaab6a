import { createRequire } from "node:module";
import type { ErrorObject, ValidateFunction } from "ajv";
import { closest, distance } from "fastest-levenshtein";
import { packagePath } from "./package-path.js";

const require = createRequire(import.meta.url);
const VALIDATORS = packagePath("dist/validators");

/** Errors are compared in pairs, and a hostile value can have a million. */
const MOST_ERRORS = 1000;

/** One way in which a value breaks its schema. `path` leads from the value to the place. */
export interface Problem {
  path: (string | number)[];
  message: string;
}

/** Checks a value against a published schema, by the validator that the build compiled. */
export function problemsIn(schema: string, value: unknown): Problem[] {
  const validate: ValidateFunction = require(`${VALIDATORS}/${schema}.cjs`);
  if (validate(value)) return [];
  const errors = (validate.errors ?? []).slice(0, MOST_ERRORS).filter((error) => error.keyword !== "anyOf");
  // Every branch of a union complains. Those that reject the value's very type are not the branch that was meant.
  const meant = errors.filter((error) => error.keyword !== "type" || !errors.some((other) => saysMore(other, error)));
  return meant.map((error) => describe(error, meant));
}

function saysMore(other: ErrorObject, ofType: ErrorObject): boolean {
  return isWithin(other, ofType) && (other.keyword !== "type" || other.instancePath !== ofType.instancePath);
}

function isWithin(inner: ErrorObject, outer: ErrorObject): boolean {
  return `${inner.instancePath}/`.startsWith(`${outer.instancePath}/`);
}

/** The candidate that a mistyped word most likely meant, as a phrase to append; empty if none is near. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const nearest = candidates.length > 0 ? closest(word, candidates) : undefined;
  return nearest && distance(word, nearest) <= Math.max(2, word.length / 3) ? ` Did you mean "${nearest}"?` : "";
}

function describe(error: ErrorObject, all: ErrorObject[]): Problem {
  const path = error.instancePath
    .split("/")
    .slice(1)
    .map((part) => (/^\d+$/.test(part) ? Number(part) : part.replaceAll("~1", "/").replaceAll("~0", "~")));
  if (error.keyword === "additionalProperties") {
    const key = String(error.params.additionalProperty);
    const known = Object.keys(error.parentSchema?.properties ?? {});
    return { path: [...path, key], message: `is not a known key.${didYouMean(key, known)}` };
  }
  if (error.keyword === "enum") return { path, message: `must be one of: ${error.params.allowedValues.join(", ")}` };
  if (error.keyword === "type") {
    const branches = all.filter(
      ({ keyword, instancePath }) => keyword === "type" && instancePath === error.instancePath,
    );
    return { path, message: `must be ${[...new Set(branches.flatMap(({ params }) => params.type))].join(" or ")}` };
  }
  return { path, message: error.message ?? "is not valid" };
}
