import { inspect } from "node:util";
import { CompatError, type ErrorKind, EXIT_CODES, messageOf } from "../../recorders/error.js";
import { note, printJson } from "./output.js";

export interface Failure {
  kind: ErrorKind;
  message: string;
  cause: string | null;
  hint: string | null;
}

export function describeFailure(error: unknown): Failure {
  if (error instanceof CompatError) {
    const cause = error.cause === undefined ? null : messageOf(error.cause).trim();
    return { kind: error.kind, message: error.message, cause, hint: error.hint ?? null };
  }
  const fromSystem = error instanceof Error && "syscall" in error;
  return {
    kind: "environment",
    message: fromSystem ? "The system refused an operation." : "agent-compat failed unexpectedly.",
    cause: messageOf(error),
    hint: fromSystem
      ? 'Check that path, its permissions and the free space, or run "agent-compat doctor".'
      : "This is a bug. Run it again with --debug and report the stack.",
  };
}

/** Sets the exit code and says what failed, why and what to try: on standard error, and with `json` as a document. */
export function reportFailure(error: unknown, options: { json?: boolean; debug?: boolean }): void {
  const failure = describeFailure(error);
  process.exitCode = EXIT_CODES[failure.kind];
  note(`error: ${failure.message}`);
  if (failure.cause) note(`  cause: ${failure.cause.replaceAll("\n", "\n    ")}`);
  if (failure.hint) note(`  hint: ${failure.hint}`);
  if (options.debug) note(inspect(error));
  if (options.json) printJson({ error: failure });
}
