import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { startAgent, startHeadless } from "../../index.js";

const RELEASES = [
  { agent: "claude", version: "2.1.285", args: ["-p", "--output-format", "json"], path: "/v1/messages?beta=true" },
  { agent: "codex", version: "0.159.2", args: ["exec", "--json", "--skip-git-repo-check"], path: "/v1/responses" },
];

async function startProxy(upstream) {
  const paths = [];
  const server = createServer((incoming, response) => {
    paths.push(incoming.url);
    const options = { method: incoming.method, headers: { ...incoming.headers, "x-proxy": "mine" } };
    const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    incoming.pipe(request(upstream + incoming.url.replace("/team", ""), options, relay).on("error", () => {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/team`, paths };
}

async function headless({ agent, version, args }, model, config?) {
  const started = await startHeadless({ agent, version, model, config });
  onTestFinished(started.close);
  const run = (prompt) =>
    new Promise((resolve) => {
      const options = { cwd: started.workspace };
      execFile(started.binary, [...args, prompt], options, (_, stdout) => resolve(stdout)).stdin.end();
    });
  return { ...started, run };
}

test.each(RELEASES)("$agent: a proxy outside the sandbox sits between the agent and its model", async (release) => {
  const agent = await headless(release, [{ say: "Through the proxy" }]);
  const proxy = await startProxy(await agent.modelUrl());
  await expect(agent.proxy("https://example.invalid")).rejects.toThrow("cannot be the address of a proxy");
  await agent.proxy(proxy.url);

  expect(await agent.run("Greet me")).toContain("Through the proxy");
  expect(proxy.paths).toContain(`/team${release.path}`);
  expect(await agent.requests()).toMatchObject([
    { method: "POST", path: release.path, headers: { "x-proxy": "mine" }, body: { stream: true }, outcome: "final" },
  ]);
  expect(JSON.stringify(await agent.events())).not.toContain("x-proxy");
});

test("an agent in a terminal takes the detour too", async () => {
  const agent = await startAgent({ agent: "codex", version: "0.159.2", model: [{ say: "Through the proxy" }] });
  onTestFinished(agent.close);
  await agent.proxy((await startProxy(await agent.modelUrl())).url);
  await agent.send("Greet me");
  await agent.waitFor({ shows: "Through the proxy", running: false });
  expect(await agent.requests()).toMatchObject([{ prompts: ["Greet me"], headers: { "x-proxy": "mine" } }]);
});

test("Claude Code reports a refusal, and asks again after the token limit", async () => {
  const claude = await headless(RELEASES[0], [
    { prompt: "Refuse", say: "No", end: "refusal", repeat: true },
    { prompt: "Ramble", say: "Half", end: "token-limit" },
    { prompt: "Ramble", say: "The rest" },
  ]);
  expect(JSON.parse(await claude.run("Refuse"))).toMatchObject({ is_error: true, stop_reason: "refusal" });
  expect(JSON.parse(await claude.run("Ramble"))).toMatchObject({ is_error: false, result: "The rest" });
});

test.each([
  ["refusal", "content_filter"],
  ["token-limit", "max_output_tokens"],
])("Codex fails a turn that ends in %s", async (end, reason) => {
  const config = { config: { model_providers: { scripted: { stream_max_retries: 0 } } } };
  const codex = await headless(RELEASES[1], [{ say: "Half", end }], config);
  const last = JSON.parse((await codex.run("Go")).trim().split("\n").at(-1));
  expect(last).toMatchObject({ type: "turn.failed", error: { message: expect.stringContaining(reason) } });
  expect(await codex.requests()).toMatchObject([{ outcome: end }]);
});
