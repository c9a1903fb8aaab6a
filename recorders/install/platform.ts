import { existsSync, readdirSync } from "node:fs";

/** As fixtures name it, such as `linux-x64`. */
export function currentPlatform(): string {
  return `${process.platform}-${process.arch}`;
}

/** As the choice of a package needs it: with `-musl` where that is the C library. */
export function packagePlatform(): string {
  return usesMusl() ? `${currentPlatform()}-musl` : currentPlatform();
}

function usesMusl(): boolean {
  if (process.platform !== "linux" || !existsSync("/lib")) return false;
  // The report is sure but slow, and a glibc system may have musl's loader too, so the loader only says when to ask.
  if (!readdirSync("/lib").some((name) => name.startsWith("ld-musl-"))) return false;
  const report = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return report.header.glibcVersionRuntime === undefined;
}
