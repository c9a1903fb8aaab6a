import { join } from "node:path";

/** A file of this package, by its path from the package's root. */
export const packagePath = (...path: string[]): string => join(import.meta.dirname, "../..", ...path);
