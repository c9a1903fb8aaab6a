import { expect, test, vi } from "vitest";
import { readAsDrawn } from "./layout.js";
import { blankReading } from "./reading.js";

test.each([
  [100_000, "composer"],
  [100_001, "unknown"],
])("a screen with %i tabs reads as %s", (tabs, surface) => {
  const read = vi.fn(() => ({ ...blankReading(), surface: "composer" }));
  expect(readAsDrawn({ ansi: `x${"\t".repeat(tabs)}` }, read).surface).toBe(surface);
  expect(read.mock.calls.length > 0).toBe(surface === "composer");
});
