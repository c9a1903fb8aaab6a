import { createHash } from "node:crypto";

const STUB = /^\[redacted \d+ chars sha256:[0-9a-f]{12}\]$/;

export const isStub = (value: unknown): boolean => typeof value === "string" && STUB.test(value);

/** Stands in for text that may not be shipped, and still shows when it changed. A stub is its own stub. */
export function stubText(text: string): string {
  if (isStub(text)) return text;
  return `[redacted ${text.length} chars sha256:${createHash("sha256").update(text).digest("hex").slice(0, 12)}]`;
}
