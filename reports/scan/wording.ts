// The phrases that every form of a scan's report shares. They carry the user's text as it is: the caller escapes them.
import type { Break, Compared, Finding } from "./scan.schema.js";

const PLACES: Record<string, string> = {
  screen: "the screen",
  title: "the terminal title",
  dialog: "a dialog",
  transcript: "transcripts",
  rpc: "app-server traffic",
  stream: "headless output",
  hook: "hook payloads",
  session: "the session file",
  schema: "the generated schema",
  cli: "the command line",
  tool: "the tools and commands",
  setting: "the settings",
  method: "the app-server's methods",
};

export const placeOf = ({ area }: Pick<Break, "area">): string => PLACES[area] ?? area;

/** Such as "Codex CLI 0.157.0", or "Codex CLI after 0.172.0, by 0.177.3" where the releases between were not looked at. */
export function breakingRelease({ agent, lastSeen, goneIn, exact }: Break, compared: readonly Compared[]): string {
  const title = compared.find((each) => each.agent === agent)?.title ?? agent;
  return `${title} ${exact === false ? `after ${lastSeen}, by ` : ""}${goneIn}`;
}

/** Such as "is gone from transcripts in Codex CLI 0.157.0". */
export const whatHappened = (finding: Finding, compared: readonly Compared[]): string =>
  `${finding.summary} in ${breakingRelease(finding, compared)}`;

/** The fact, unless the finding's own text or `now` says as much. */
export const wasOf = ({ area, change, fact, text }: Finding): string | null =>
  fact === text || (area === "dialog" && (change === "changed" || fact.includes(text))) ? null : fact;

/** The whole finding, for a reader who has its line in view. */
export function findingMessage(finding: Finding, compared: readonly Compared[]): string {
  const { text, fact, lastSeen, now, doubt, evidence } = finding;
  return [
    `"${text}" ${whatHappened(finding, compared)}.`,
    wasOf(finding) && `On ${lastSeen}: ${fact}`,
    now && `Now: ${now}`,
    doubt && `Only possible: ${doubt}`,
    evidence && `Evidence: ${evidence.command}`,
  ]
    .filter(Boolean)
    .join("\n");
}
