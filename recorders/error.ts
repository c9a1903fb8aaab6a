/** `check`: a check or hash failed. `usage`: bad usage or input. `environment`: the machine prevented the run. */
export type ErrorKind = "check" | "usage" | "environment";

export const EXIT_CODES: Record<ErrorKind, number> = { check: 1, usage: 2, environment: 3 };

/** A failure that a user can act on: what failed (the message), why (`cause`), and what to try next (`hint`). */
export class CompatError extends Error {
  override readonly name = "CompatError";
  readonly kind: ErrorKind;
  readonly hint: string | undefined;

  constructor(kind: ErrorKind, message: string, details: { cause?: unknown; hint?: string } = {}) {
    super(message, { cause: details.cause });
    this.kind = kind;
    this.hint = details.hint;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
