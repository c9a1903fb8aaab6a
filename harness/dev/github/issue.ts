// Keeps one issue open for as long as a workflow finds that the user's tool is broken.
import { createHash } from "node:crypto";
import { blocks } from "../../../reports/markdown-syntax.js";
import type { GitHub } from "./api.js";
import { fitted, runUrl, variable } from "./runner.js";

/** Only those who may manage issues can set a label, so nobody else's issue can pass for ours. */
const LABEL = "agent-compat";
/** GitHub refuses a body of over 65,536 characters, and a title of over 256. */
const [BODY_BYTES, TITLE_LENGTH] = [60_000, 200];

interface Issue {
  number: number;
  state: "open" | "closed";
  body: string | null;
}

export interface Breakage {
  title: string;
  markdown: string;
  /** What fails. While it stays the same, nobody is notified again. */
  identity: string;
}

const digest = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** A comment in the issue's body, which says whose it is and what it reported. */
const markerStart = () => `<!-- agent-compat ${digest(`${variable("GITHUB_WORKFLOW")} ${variable("GITHUB_JOB")}`)} `;
const marker = (identity: string) => `${markerStart()}${digest(identity)} -->`;

/** The one that is open, or else the newest. */
async function ourIssue(github: GitHub): Promise<Issue | undefined> {
  const issues = await github.list<Issue>(`issues?labels=${LABEL}&state=all`);
  const ours = issues.filter(({ body }) => body?.includes(markerStart()));
  return ours.find(({ state }) => state === "open") ?? ours[0];
}

export async function reportBreakage(github: GitHub, { title, markdown, identity }: Breakage): Promise<void> {
  const issue = await ourIssue(github);
  const isKnown = issue?.body?.includes(marker(identity));
  // Someone closed it, knowing of this failure.
  if (isKnown && issue?.state === "closed") return;
  const recordings = `The recordings are among the artifacts of [the latest run](${runUrl()}).`;
  const body = blocks(fitted(markdown, BODY_BYTES, "that run's artifacts"), recordings, marker(identity));
  const content = { title: title.slice(0, TITLE_LENGTH), body };
  if (issue?.state !== "open") return github.call("POST", "issues", { ...content, labels: [LABEL] });
  await github.call("PATCH", `issues/${issue.number}`, content);
  if (isKnown) return;
  const news = `What fails has changed in [this run](${runUrl()}). The description above is up to date.`;
  await github.call("POST", `issues/${issue.number}/comments`, { body: news });
}

export async function reportRecovery(github: GitHub): Promise<void> {
  const issue = await ourIssue(github);
  if (!issue || issue.body?.includes(marker(""))) return;
  // With its marker changed, the same failure opens a new issue if it comes back.
  const body = issue.body?.replace(new RegExp(`${markerStart()}\\w+ -->`), marker(""));
  if (issue.state === "open") {
    const news = `The newest releases pass in [this run](${runUrl()}).`;
    await github.call("POST", `issues/${issue.number}/comments`, { body: news });
  }
  await github.call("PATCH", `issues/${issue.number}`, { body, state: "closed" });
}
