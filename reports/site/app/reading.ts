import type { OpenRun } from "../scripts.js";
import { type Child, h } from "./dom.js";
import type { Moment } from "./moment.js";

function shown(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((item) => shown(item?.label ?? item)).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value ?? "none");
  const fields = Object.entries(value).filter(
    ([name, field]) => field !== null && !["fields", "fingerprint"].includes(name),
  );
  const parts = fields.map(([name, field]) =>
    typeof field === "boolean" ? `${field ? "" : "not "}${name}` : `${name}: ${shown(field)}`,
  );
  return parts.join(" · ");
}

/** What the witnesses said of a frame, if it is a checkpoint's, beside what the profile read from it. */
export function readingTable(run: OpenRun, { frame, truth }: Moment): Child {
  const reading: Record<string, unknown> = run.readingAt(frame) ?? {};
  // Truth says whether a turn runs; a reading calls that its activity.
  const said = new Map(
    Object.entries(truth?.fields ?? {}).map(([name, field]) => [name === "running" ? "activity" : name, field]),
  );
  const names = new Set([...Object.keys(reading).filter((name) => reading[name] !== null), ...said.keys()]);
  if (names.size === 0) return null;
  const rows = [...names].map((name) => {
    const field = said.get(name);
    const value = name === "activity" ? (field?.value ? "a turn runs" : "no turn runs") : shown(field?.value);
    const witness = field && [value, h("small", {}, ` (${field.source})`)];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, witness),
      h("td", {}, name in reading && shown(reading[name])),
    );
  });
  const head = h(
    "tr",
    {},
    h("th"),
    h("th", {}, "Truth", !truth && h("small", {}, " only at a checkpoint")),
    h("th", {}, frame >= 0 && "Reading"),
  );
  return h("div", { class: "card" }, h("table", { class: "rows reading" }, h("thead", {}, head), h("tbody", {}, rows)));
}
