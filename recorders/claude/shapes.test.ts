import { expect, test } from "vitest";
import { shapes } from "./shapes.js";

const rows = (...records) => records.map((record) => ({ type: "transcript", record }));
const reply = { type: "assistant", uuid: "a", isApiErrorMessage: false };
const ended = (parentUuid) => ({ type: "system", subtype: "turn_duration", parentUuid });
const answered = (question) => ({ type: "user", toolUseResult: { answers: { [question]: "Yes" } } });

test("is blind to order, data and whatever comes with timing", () => {
  const untimely = [
    ...rows({ type: "ai-title" }, { type: "user", isSidechain: true }),
    { type: "hook", payload: { hook_event_name: "Notification" } },
  ];
  expect(shapes([...rows(ended("a"), { ...reply, slug: "s" }, answered("Two?")), ...untimely])).toEqual(
    shapes(rows(answered("One?"), reply, ended("a"))),
  );
});

test("shows a new field, and an error that no longer gets a turn_duration", () => {
  const turns = [reply, ended("a"), { ...reply, uuid: "e", isApiErrorMessage: true }];
  const lost = shapes(rows(...turns, ended("e"))).filter((shape) => !shapes(rows(...turns)).includes(shape));
  expect(lost).toEqual(["transcript system/turn_duration after an error"]);
  expect(shapes(rows({ ...reply, added: 1 }))).toContain("transcript assistant added");
});
