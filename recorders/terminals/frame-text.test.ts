import { expect, test } from "vitest";
import { frameText } from "./frame-text.js";

test.for([
  ["pads to the pane's rows", "a\r\nb", "a\nb\n"],
  ["cuts to the pane's rows", "a\nb\nc\nd", "a\nb\nc"],
  ["drops hyperlinks", "\x1b]8;id=1;file:///x\x1b\\a\x1b]8;;\x07", "a\n\n"],
  ["trims blanks that do not show", "\x1b[1ma  \nb ", "\x1b[1ma\nb\n"],
  ["keeps a background that carries over", "\x1b[44ma \n  \n\x1b[49m ", "\x1b[44ma \n  \n\x1b[49m"],
  ["expands tabs by cells", "\x1b[1m日e\u0301 \tx\ty", "\x1b[1m日e\u0301     x       y\n\n"],
  ["draws lines across styles and rows", "q\x0elq\x1b[1mk\nm\x0fq", "q┌─\x1b[1m┐\n└q\n"],
])("%s", ([, capture, frame]) => {
  expect(frameText(capture, 3)).toBe(frame);
});
