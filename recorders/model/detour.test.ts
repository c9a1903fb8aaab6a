import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { bridge } from "./detour.js";
import { plainDialect } from "./plain-dialect.testkit.mjs";
import { startModel } from "./server.js";

/** The proxy is the model's own way in from outside, so a request that takes the detour comes straight back. */
async function modelWithDetour(script) {
  const folder = mkdtempSync("/tmp/ac-detour-");
  const [events, ended] = [[], new AbortController()];
  const model = await startModel({ dialect: plainDialect, script, workspace: "/", emit: (each) => events.push(each) });
  onTestFinished(() => {
    ended.abort();
    model.close();
    rmSync(folder, { recursive: true });
  });
  await model.listenAt(`${folder}/model`);
  const proxy = await bridge({ host: "127.0.0.1", port: 0 }, { path: `${folder}/model` }, ended.signal);
  await bridge({ path: `${folder}/proxy` }, { host: "127.0.0.1", port: proxy.address().port }, ended.signal);
  model.routeThrough({ url: "http://gateway.invalid:4000/team/", socket: `${folder}/proxy` });
  const post = (signal?) => fetch(`${model.url}/v1/x?y=1`, { method: "POST", body: '{"a":1}', signal });
  return { model, proxy, events, post };
}

it("gives the proxy the request under its own host and path, and keeps headers and body off the timeline", async () => {
  const { model, events, post } = await modelWithDetour([{ say: "Done", end: "token-limit" }]);
  expect(await (await post()).text()).toBe("Done.");
  expect(model.received).toMatchObject([
    { path: "/team/v1/x?y=1", headers: { host: "gateway.invalid:4000" }, body: { a: 1 } },
  ]);
  expect(JSON.stringify(events)).not.toContain("gateway.invalid");
  expect(events.at(-1)).toMatchObject({ type: "model.end", outcome: "token-limit" });
});

it("streams a held response, and passes on that the agent hung up", async () => {
  const { events, post } = await modelWithDetour([{ stream: "Half" }, { hold: "mid" }]);
  const agent = new AbortController();
  const { value } = await (await post(agent.signal)).body.getReader().read();
  expect(Buffer.from(value).toString()).toBe("Half");
  agent.abort();
  await vi.waitFor(() => expect(events.at(-1)).toMatchObject({ outcome: "abandoned" }), 10_000);
});

it("names a proxy that does not answer", async () => {
  const { proxy, post } = await modelWithDetour([]);
  await once(proxy.close(), "close");
  const response = await post();
  expect([response.status, await response.text()]).toEqual([502, expect.stringContaining("gateway.invalid:4000")]);
});
