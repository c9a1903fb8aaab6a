// GitHub's REST API, for the repository that the workflow runs in.
import { CompatError } from "../../../recorders/error.js";
import { variable } from "./runner.js";

const PAGE_SIZE = 100;
const TIMEOUT_MS = 30_000;

export function gitHubWith(token: string) {
  async function call<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const response = await fetch(`${variable("GITHUB_API_URL")}/repos/${variable("GITHUB_REPOSITORY")}/${path}`, {
      method,
      headers: {
        accept: "application/vnd.github+json",
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((cause) => {
      throw new CompatError("environment", `GitHub did not answer ${method} ${path}.`, { cause });
    });
    if (response.ok) return (await response.json()) as Reply;
    throw new CompatError("environment", `GitHub refused ${method} ${path} with status ${response.status}.`, {
      cause: await response.text(),
      hint: "Check the job's `permissions` and the repository's settings: see docs/ci.md in agent-compat.",
    });
  }

  /** Every page of a list. `path` has a query already. */
  async function list<Item>(path: string, page = 1): Promise<Item[]> {
    const items = await call<Item[]>("GET", `${path}&per_page=${PAGE_SIZE}&page=${page}`);
    return items.length < PAGE_SIZE ? items : [...items, ...(await list<Item>(path, page + 1))];
  }

  return { call, list };
}

export type GitHub = ReturnType<typeof gitHubWith>;
