import { sep } from "node:path";

/** A path of this machine with `/` between its parts, which Windows opens too. Use it to match, hash or publish a path. */
export const withSlashes = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"));
