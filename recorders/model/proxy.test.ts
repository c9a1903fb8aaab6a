import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { startRefusingProxy } from "./proxy.js";

it.each([
  ["CONNECT vendor.invalid:443", "vendor.invalid:443"],
  ["CONNECT vendor.invalid:80", "vendor.invalid:80"],
  ["GET http://name:secret@vendor.invalid/path?token=secret", "vendor.invalid:80"],
  ["GET /not-a-proxy-request", "unknown"],
])("refuses %s and logs only where it was bound", async (request, target) => {
  const events = [];
  const proxy = await startRefusingProxy((event) => events.push(event));
  onTestFinished(proxy.close);
  const socket = connect(Number(new URL(proxy.url).port), "127.0.0.1");
  socket.write(`${request} HTTP/1.1\r\nHost: vendor.invalid\r\n\r\n`);
  expect(await text(socket)).toMatch(/^HTTP\/1.1 403 /);
  expect(events).toEqual([{ type: "outbound", target }]);
});
