import type { Command } from "commander";
import { readFixture } from "../../../recorders/fixture/read.js";
import { printable } from "../../../reports/printable.js";
import { counted } from "../../../reports/wording.js";
import { readEach } from "../../corpus/read-each.js";
import { checkedVersionFile, versionFilesOf } from "../../corpus/version-files.js";
import { exitCodeFor } from "../exit-code.js";
import { print, printJson } from "../output.js";
import { addSelection, chooseFixtures, type SelectionOptions } from "../selection.js";

export function define(command: Command): void {
  addSelection(command).action(async (paths: string[], options: SelectionOptions) => {
    const { files } = await chooseFixtures(paths, options);
    const { values: verified, unreadable: damaged } = await readEach(files, async (fixture) => {
      const { contentHash, behaviourHash } = (await readFixture(fixture)).manifest;
      return { fixture, contentHash, behaviourHash };
    });
    const schemas = versionFilesOf(files);
    const unreadable = [...damaged, ...(await readEach(schemas, checkedVersionFile)).unreadable];
    process.exitCode = exitCodeFor([], unreadable);
    if (options.json) {
      return printJson({ verified, unreadable: unreadable.map(({ fixture, reason }) => ({ fixture, reason })) });
    }
    for (const { reason } of unreadable) print(printable(reason));
    const total =
      counted(files.length, "fixture") + (schemas.length > 0 ? ` and ${counted(schemas.length, "schema file")}` : "");
    print(
      unreadable.length > 0
        ? `${unreadable.length} of ${total} failed verification.`
        : `Verified ${total}: the schemas and hashes hold.`,
    );
  });
}
