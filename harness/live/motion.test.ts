import { expect, test } from "vitest";
import { movingRows } from "./motion.js";

function rowsOf(textAt, isBusy = () => false) {
  let taken = 0;
  return movingRows(async () => ({ text: textAt(++taken), busy: isBusy(taken) }), 0);
}

test("a row that blinks or counts is moving", async () => {
  expect(await rowsOf((at) => `Title\n${at % 8 < 4 ? "●" : " "} Command`)).toEqual(["Command"]);
  expect(await rowsOf((at) => `Working (${Math.floor(at / 8)}s)`)).toEqual(["Working (3s)"]);
});

test("a blink that is drawn once a second is moving, though it looks the same for three seconds at a time", async () => {
  expect(await rowsOf((at) => `${Math.floor((at * 130) / 3000) % 2 ? "◦" : "•"} Running`)).toHaveLength(1);
});

test("a hint that times out is not motion", async () => {
  expect(await rowsOf((at) => (at > 3 && at < 9 ? "Hint" : ""))).toEqual([]);
});

test("samples taken while the agent waits for a processor do not prove a still screen", async () => {
  const starved = (at) => at < 60;
  expect(await rowsOf((at) => String(starved(at) ? 0 : at), starved)).toHaveLength(1);
});
