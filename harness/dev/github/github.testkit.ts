import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { scratchFolder } from "../../../recorders/fixture/fixture.testkit.js";

export const REPOSITORY = "me/tool";

/** As much of GitHub's REST API for issues and pull requests as the workflows use, on loopback. */
export async function serveGitHub() {
  const state = { issues: [], pulls: [], comments: [], refusing: false };

  function answer(method, url, body) {
    const [, list, number, comments] = url.pathname.replace(`/repos/${REPOSITORY}`, "").split("/");
    const { state: wanted, labels, page, per_page: size } = Object.fromEntries(url.searchParams);
    if (comments) return state.comments.push({ number: Number(number), ...body });
    if (method === "PATCH")
      return Object.assign(
        state[list].find((each) => each.number === Number(number)),
        body,
      );
    if (method === "GET") {
      const listed = state[list].filter((each) => wanted === "all" || each.state === wanted).reverse();
      return listed.filter((each) => !labels || each.labels.includes(labels)).slice((page - 1) * size, page * size);
    }
    const head = body.head && { ref: body.head, repo: { full_name: REPOSITORY } };
    return state[list].push({ ...body, head, state: "open", number: state.issues.length + state.pulls.length + 1 });
  }

  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || "{}");
    if (state.refusing) return response.writeHead(403).end("Resource not accessible by integration");
    response.end(JSON.stringify(answer(request.method, new URL(request.url, "http://localhost"), body)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { state, url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** Gives this test the variables and files of a workflow's step, and a GitHub to talk to. */
export async function onRunner() {
  const folder = scratchFolder();
  const { state, url, close } = await serveGitHub();
  const variables = {
    GH_TOKEN: "none",
    GITHUB_API_URL: url,
    GITHUB_SERVER_URL: "https://github.example",
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_REF_NAME: "main",
    GITHUB_SHA: "abc",
    GITHUB_WORKFLOW: "Nightly",
    GITHUB_JOB: "report",
    GITHUB_RUN_ID: "7",
    GITHUB_RUN_ATTEMPT: "1",
    GITHUB_OUTPUT: join(folder, "outputs"),
    GITHUB_STEP_SUMMARY: join(folder, "summary"),
    GIT_CONFIG_GLOBAL: "/dev/null",
  };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  // Or a real runner would take the annotations for this suite's own.
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => {
    close();
    write.mockRestore();
    vi.unstubAllEnvs();
  });
  const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
  return {
    folder,
    github: state,
    log: () => write.mock.calls.map(([written]) => written).join(""),
    summary: () => read(variables.GITHUB_STEP_SUMMARY),
    outputs: () =>
      Object.fromEntries([...read(variables.GITHUB_OUTPUT).matchAll(/^(\w+)=(.*)/gm)].map((m) => m.slice(1))),
  };
}
