// Runs the pairs of sources in kinds.txt, whose first lines give their format.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scan } from "./scan.testkit.js";

const [, ...sections] = readFileSync(new URL("kinds.txt", import.meta.url), "utf8").split(/^# (?=.*\n== )/m);
const pairs = sections.flatMap((section) => {
  const [kind, ...entries] = section.split(/^== /m);
  return entries.map((entry, at) => {
    const [path, release, ...options] = entry.slice(0, entry.indexOf("\n")).split(" ");
    return { kind: kind.trim(), number: at + 1, path, release, options, text: entry.replace(/.*/, path) };
  });
});

function filesOf(text, side) {
  const files = text.replace(/‹([^¦]*)¦([^›]*)›/g, side).split(/^\+\+ /m);
  return Object.fromEntries(files.map((file) => file.split(/\n(.*)/s, 2)));
}

test.each(pairs)("$kind, $number: $path on $release", async ({ text, release, options }) => {
  const gradesOf = async (side) =>
    (await scan(filesOf(text, side))).findings.filter(({ goneIn }) => goneIn === release).map((one) => one.confidence);
  expect(await gradesOf("$1")).toContainEqual(options.includes("reported") ? expect.any(String) : "likely");
  const twin = await gradesOf("$2");
  expect(options.includes("quiet") ? twin.filter((grade) => grade === "likely") : twin).toEqual([]);
});
