import type { Check, Result } from "../../result.schema.js";
import { atFault, scenarioOf } from "../../wording.js";
import type { IndexData, RunData } from "../data.js";
import { badge, type Child, choice, fill, h } from "./dom.js";
import { eventList, LANES } from "./events.js";
import { load } from "./load.js";
import { player, stepWithKeys, truthsOf } from "./player.js";
import { readingTable } from "./reading.js";
import { href, type Located, labelOf, locate, peersOf, type Query, releaseHref, remember, runHref } from "./route.js";

export async function runView(index: IndexData, query: Query, signal: AbortSignal): Promise<Child> {
  const here = locate(index, query.id, query.case);
  const data = await load<RunData>(here.run.key);
  const result = data.results.find((each) => scenarioOf(each) === here.run.scenario);
  if (!result) throw new Error("This report has no such run.");
  const truths = truthsOf(data.timeline);
  const [reading, lanes, tabs] = [h("div", { class: "card" }), h("div"), h("div", { class: "tabs" })];
  const chips = truths.map(({ event, at }) => h("button", { click: () => seek(at) }, event.checkpoint));
  let events: ReturnType<typeof eventList> | undefined;
  let now = 0;

  const main = player(data, (moment) => {
    now = moment.at;
    fill(reading, readingTable(data, moment));
    for (const [index, chip] of chips.entries()) chip.ariaPressed = String(truths[index]?.event === moment.truth);
    events?.follow(now);
    // Safari refuses more than a hundred changes of address in ten seconds, which a dragged slider would make.
    setTimeout(() => !signal.aborted && now === moment.at && remember({ at: String(now) }), 150);
  });
  const { seek } = main;
  function showLane(lane: string): void {
    events = eventList(data.timeline, lane, seek);
    fill(
      tabs,
      Object.keys(LANES).map((name) =>
        h("button", { "aria-pressed": String(name === lane), click: () => showLane(name) }, name),
      ),
    );
    fill(lanes, events.element);
    events.follow(now);
  }
  showLane("Story");
  const firstFailure = here.run.synthetic ? undefined : result.checks.find((check) => check.verdict === "fail")?.at;
  seek(/^\d+$/.test(query.at ?? "") ? Number(query.at) : (firstFailure ?? truths[0]?.at ?? data.timeline.length));
  requestAnimationFrame(() => events?.follow(now));
  stepWithKeys([main], signal);

  return [
    heading(index, here, result),
    h(
      "div",
      { class: "split run" },
      h("div", {}, main.element, chips.length > 0 && h("p", { class: "chips" }, h("span", {}, "Checkpoints"), chips)),
      h("div", {}, h("div", { class: "card lanes" }, tabs, lanes), reading),
    ),
    h(
      "h2",
      {},
      `Checks: ${result.checks.filter((check) => check.verdict === "pass").length} of ${result.checks.length} passed`,
    ),
    h("div", { class: "card scroll" }, checkTable(result.checks, here.run.synthetic ? undefined : seek)),
    h(
      "p",
      { class: "note" },
      "From ",
      h("code", {}, result.fixture),
      ", read as ",
      h("code", {}, result.profile.id),
      ".",
    ),
  ];
}

function heading(index: IndexData, here: Located, result: Result): Child {
  const { release, run } = here;
  const peers = peersOf(index, here);
  const options = (runs: Located[]) => runs.map((peer): [string, string] => [peer.run.key, labelOf(peer)]);
  const others = peers.filter((peer) => peer.run !== run);
  const go = (key: string) => location.assign(runHref(locate(index, key).run));
  const compare = (key: string) => location.assign(href("compare", { a: key, b: run.key }));
  return [
    h(
      "div",
      { class: "title" },
      h(
        "h1",
        {},
        h("a", { href: releaseHref(release) }, `${release.title} ${release.version}`),
        ` / ${run.scenario} `,
        badge(run.verdict),
      ),
      others.length > 0 &&
        h(
          "div",
          { class: "controls" },
          choice("Run", options(peers), run.key, go),
          choice("Compare with", [["", "choose…"], ...options(others)], "", compare),
        ),
    ),
    h("p", { class: "lead" }, result.about),
    result.reason && h("p", { class: "problem" }, result.reason),
    run.synthetic &&
      h("p", { class: "note" }, "This case is synthetic: its checks ran on an edited copy of the real timeline below."),
  ];
}

function checkTable(checks: readonly Check[], seek?: (at: number) => void): Child {
  const ordered = [
    ...checks.filter((check) => check.verdict === "fail"),
    ...checks.filter((check) => check.verdict !== "fail"),
  ];
  const rows = ordered.map(({ id, verdict, subject, at, expected, seen }) => {
    const show = () => {
      seek?.(at ?? 0);
      scrollTo(0, 0);
    };
    const evidence =
      verdict === "fail" ? `Expected ${expected}; saw ${seen}. At fault: ${atFault({ id, subject })}.` : seen;
    const place = seek && at !== undefined && h("button", { click: show }, `event ${at}`);
    return h(
      "tr",
      {},
      h("td", {}, badge(verdict)),
      h("th", { scope: "row" }, id),
      h("td", {}, evidence),
      h("td", {}, place),
    );
  });
  return h("table", { class: "rows checks" }, rows);
}
