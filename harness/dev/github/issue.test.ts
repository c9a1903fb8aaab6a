import { expect, test, vi } from "vitest";
import { gitHubWith } from "./api.js";
import { onRunner } from "./github.testkit.js";
import { reportBreakage, reportRecovery } from "./issue.js";

const api = gitHubWith("none");
const broken = (identity, markdown = "The table") =>
  reportBreakage(api, { title: `Fails on ${identity}`, markdown, identity });

test("one issue follows a failure, notifies only of news, and closes when the tool passes", async () => {
  const { github } = await onRunner();
  await reportRecovery(api);
  await broken("1.1.0");
  await broken("1.1.0", "A newer table");
  expect(github).toMatchObject({ issues: [{ body: expect.stringMatching(/^A newer table.*runs\/7/s) }], comments: [] });
  await broken("1.2.0");
  expect(github).toMatchObject({ issues: [{ title: "Fails on 1.2.0", state: "open" }], comments: [{ number: 1 }] });
  await reportRecovery(api);
  await reportRecovery(api);
  expect([github.issues[0].state, github.comments.length]).toEqual(["closed", 2]);
  await broken("1.2.0");
  expect(github.issues.map(({ state }) => state)).toEqual(["closed", "open"]);
});

test("an issue that someone closed stays closed until something else fails", async () => {
  const { github } = await onRunner();
  await broken("1.1.0");
  github.issues[0].state = "closed";
  await broken("1.1.0");
  expect(github.issues).toHaveLength(1);
  await broken("1.2.0");
  expect(github.issues).toHaveLength(2);
});

test("each workflow has its own issue, however many others there are", async () => {
  const { github } = await onRunner();
  await broken("1.1.0");
  const other = { state: "open", labels: ["agent-compat"], body: null };
  github.issues.push(...Array.from({ length: 150 }, (_, at) => ({ ...other, number: at + 2 })));
  await broken("1.1.0");
  expect(github.issues).toHaveLength(151);
  vi.stubEnv("GITHUB_WORKFLOW", "Another");
  await broken("1.1.0", "A row\n".repeat(20_000));
  expect(github.issues[151].body.length).toBeLessThan(65_536);
});

test("a token that may not write issues is an error that names the remedy", async () => {
  (await onRunner()).github.refusing = true;
  await expect(broken("1.1.0")).rejects.toMatchObject({ hint: expect.stringContaining("`permissions`") });
});
