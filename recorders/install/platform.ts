import { existsSync, readdirSync } from "node:fs";
import { CompatError } from "../error.js";

/** Refuses live work on Windows, before anything is downloaded. `what` is the subject of the message. */
export function requireUnix(what: string): void {
  if (process.platform !== "win32") return;
  throw new CompatError("environment", `${what} needs Linux, macOS or WSL.`, {
    hint: "Run it inside WSL. The offline commands, such as scan, when, diff, parse and show, work on Windows itself.",
  });
}

/** As fixtures name it, such as `linux-x64`. */
export function currentPlatform(): string {
  return `${process.platform}-${process.arch}`;
}

/** As npm packages name it: with `-musl` where that is the C library. */
export function packagePlatform(): string {
  return usesMusl() ? `${currentPlatform()}-musl` : currentPlatform();
}

/** True on Alpine. */
export function usesMusl(): boolean {
  if (process.platform !== "linux" || !existsSync("/lib")) return false;
  // The report is slow, so it is read only where musl's loader exists. A glibc system may have that loader too.
  if (!readdirSync("/lib").some((name) => name.startsWith("ld-musl-"))) return false;
  const report = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return report.header.glibcVersionRuntime === undefined;
}
