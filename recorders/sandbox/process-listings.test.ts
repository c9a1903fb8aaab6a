import { expect, it } from "vitest";
import { isEarlier, parseLsof, parsePs, parseStat } from "./process-listings.js";

it.each(["sleep", "tmux: server", "a) R 9 (b"])("reads the stat line of a program named %s", (name) => {
  const line = `41 (${name}) S 7 40 40 0 -1 4194304 90 0 0 0 0 0 0 0 20 0 1 0 123456 2990080 224 0\n`;
  expect(parseStat(line)).toEqual({ pid: 41, parent: 7, group: 40, state: "S", startTime: "123456" });
});

it("reads nothing from the empty stat of a process that has just gone", () => {
  expect(parseStat("")).toBeNull();
});

it("reads ps, whatever its padding", () => {
  const listing =
    "    1     0     1 Ss   Mon Mar  2 09:05:01 2026    \n98765   412 98760 Z+   Tue Mar 10 23:59:59 2026\n";
  expect(parsePs(listing)).toEqual([
    { pid: 1, parent: 0, group: 1, state: "S", startTime: "Mon Mar 2 09:05:01 2026" },
    { pid: 98765, parent: 412, group: 98760, state: "Z", startTime: "Tue Mar 10 23:59:59 2026" },
  ]);
});

it("reads only numbered descriptors from lsof", () => {
  const listing = "p41\nfcwd\nn/work\nftxt\nn/bin/agent\nf0\nn/dev/null\nf12\nn/home/a b.jsonl\n";
  expect(parseLsof(listing)).toEqual(["/dev/null", "/home/a b.jsonl"]);
});

it.each([
  ["999", "1000"],
  ["Wed Apr 1 09:00:00 2026", "Fri May 1 08:00:00 2026"],
])("puts the start time %s before %s", (first, second) => {
  expect([isEarlier(first, second), isEarlier(second, first), isEarlier(first, first)]).toEqual([true, false, false]);
});
