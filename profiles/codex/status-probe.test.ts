import { describe, expect, test } from "vitest";
import { codexProfile } from "./profile.js";
import { CARD, SESSION, screenOf, scrolledTo } from "./status-probe.testkit.js";

const BOUND = { version: "0.159.2", sessionId: SESSION };
const CLIPPED = screenOf(CARD.slice(6));

/** The move chosen on each frame in turn, or the result. */
function probe(frames, version = "0.159.2") {
  let memory = { last: "ask" };
  return frames.map((frame) => {
    memory = JSON.parse(JSON.stringify(codexProfile(version).statusProbe.next(memory, frame)));
    return memory.last ?? memory;
  });
}

describe("a probe binds", () => {
  test("a whole card with no further key", () => {
    expect(probe([screenOf(CARD)])).toEqual([BOUND]);
  });

  test("two pages that share one row, once the view is back", () => {
    expect(probe([CLIPPED, scrolledTo(CARD.slice(0, 7)), CLIPPED])).toEqual(["page-up", "to-bottom", BOUND]);
  });

  test("whatever the timers and the line of new activity say", () => {
    const page = scrolledTo(CARD.slice(0, 7), { seconds: 9, hint: "New activity · ↓ Back to bottom · esc" });
    expect(probe([CLIPPED, page, screenOf(["• Later words"])])).toEqual(["page-up", "to-bottom", BOUND]);
  });

  test("after one step down, where the pages share only a blank row", () => {
    const frames = [screenOf(CARD.slice(5)), scrolledTo(CARD.slice(0, 6)), scrolledTo(CARD.slice(3, 9)), CLIPPED];
    expect(probe(frames)).toEqual(["page-up", "wheel-down", "to-bottom", BOUND]);
  });

  test("after one step up, where the page stops short of the header", () => {
    const frames = [CLIPPED, scrolledTo(CARD.slice(3, 8)), scrolledTo(CARD.slice(0, 5)), CLIPPED];
    expect(probe(frames)).toEqual(["page-up", "wheel-up", "to-bottom", BOUND]);
  });
});

describe("a probe stops", () => {
  const short = scrolledTo(CARD.slice(3, 8));
  const apart = scrolledTo(CARD.slice(0, 5));
  const twoCards = scrolledTo([...CARD.slice(6), "", ...CARD.slice(0, 7)]);
  const foreignHeader = scrolledTo(["• A reply", ...CARD.slice(1, 7)]);

  test.each([
    ["no_header", [short, short], ["wheel-up"]],
    ["no_overlap", [apart, apart], ["wheel-down"]],
    ["ambiguous_overlap", [twoCards], []],
    ["not_a_card", [foreignHeader], []],
  ])("with %s, and still goes back", (reason, pages, wheel) => {
    expect(probe([CLIPPED, ...pages, CLIPPED])).toEqual(["page-up", ...wheel, "to-bottom", { reason }]);
  });

  test("at a draft, with no further key", () => {
    const typing = scrolledTo(CARD.slice(0, 7), { draft: "x" });
    expect(probe([CLIPPED, typing])).toEqual(["page-up", { reason: "draft_present" }]);
  });

  test("if the view does not come back, although it has seen the header", () => {
    const page = scrolledTo(CARD.slice(0, 7));
    expect(probe([CLIPPED, page, page]).at(-1)).toEqual({ reason: "view_not_restored" });
  });

  test("if text has followed the card", () => {
    expect(probe([screenOf([...CARD, "", "• Later words"])])).toEqual([{ reason: "no_card" }]);
  });

  test("where PageUp would not scroll", () => {
    expect(probe([CLIPPED], "0.155.1")).toEqual([{ reason: "no_header" }]);
  });
});

test("a scrolled view is no composer, with new activity or a draft", () => {
  for (const around of [{ hint: "New activity · ↓ Back to bottom · esc" }, { draft: "x" }]) {
    expect(codexProfile("0.159.2").readScreen(scrolledTo(CARD, around)).view).toBe("scrollback");
  }
});
