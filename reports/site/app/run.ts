// One run: its screen or pipes beside its events, and its checks.
import { textAt } from "../../../profiles/json.js";
import { capitalised } from "../../diff/wording.js";
import type { Result } from "../../result.schema.js";
import type { IndexData, Located } from "../data.js";
import type { OpenRun, Sighting } from "../scripts.js";
import { rowsShowing, sightingsOf } from "./differences.js";
import { badge, type Child, fill, goForm, h, menu, note, prose } from "./dom.js";
import { eventList, LANES } from "./events.js";
import { loadResult, loadRun } from "./load.js";
import { lastShown, truthsOf } from "./moment.js";
import { player, stepWithKeys } from "./player.js";
import { readingTable } from "./reading.js";
import { recordCard, recordJson } from "./record.js";
import { compareHref, numberIn, openedIn, type Query, remember, rememberSoon, runHref } from "./route.js";
import { inOrder, locate, nameOfFact, peersOf, releaseLink, runOptions } from "./runs.js";
import { checkSection, decidedAt, verdictNotice } from "./verdict.js";

export async function runView(index: IndexData, query: Query, signal: AbortSignal): Promise<Child> {
  const here = locate(index, query.id, query.case);
  const [run, result] = await Promise.all([loadRun(here.run.key), loadResult(here)]);
  const { timeline } = run;
  const [sighting] = query.fact ? sightingsOf(run, query.fact) : [];
  const rows = sighting ? rowsShowing(run, sighting) : [];
  const truths = truthsOf(timeline);
  const [reading, lanes] = [h("div"), h("div")];
  const chips = truths.map(({ event, at }) => h("button", { click: () => seek(at) }, event.checkpoint));
  const opened = openedIn(query, "open", signal);
  let events: ReturnType<typeof eventList> | undefined;

  const main = player(timeline, {
    opened: openedIn(query, "line", signal),
    classesOf: (frame) => (y) => (frame === sighting?.at && rows.includes(y) ? "shows" : undefined),
    onMove(moment) {
      fill(reading, readingTable(run, moment));
      for (const [index, chip] of chips.entries()) chip.ariaPressed = String(truths[index]?.event === moment.truth);
      events?.follow(moment.at);
      rememberSoon({ at: String(moment.at), terminal: main.terminal() }, signal);
    },
  });
  const seek = (at: number) => main.seek(at);
  const names = Object.keys(LANES);
  const tabs = names.map((lane) => {
    const click = () => {
      showLane(lane);
      remember({ lane });
    };
    return h("button", { click }, capitalised(lane));
  });
  function showLane(lane: string): void {
    events = eventList(timeline, lane, opened, seek);
    for (const [at, tab] of tabs.entries()) tab.ariaPressed = String(names[at] === lane);
    fill(lanes, events.element);
    events.follow(main.moment().at);
  }
  const record = timeline[sighting?.at ?? -1];
  const laneOfFact = names.find((lane) => record && lane !== "all" && LANES[lane]?.(record.type));
  showLane(names.find((lane) => lane === query.lane) ?? laneOfFact ?? "story");
  const decided = result && !here.run.synthetic ? decidedAt(result, timeline.length - 1) : undefined;
  main.seek(numberIn(query.at) ?? sighting?.at ?? decided ?? truths[0]?.at ?? lastShown(timeline), query.terminal);
  requestAnimationFrame(() => events?.follow(main.moment().at));
  stepWithKeys([main], signal);

  return [
    heading(index, here, query),
    h("p", { class: "lead" }, prose(result?.about ?? textAt(run.manifest.scenario, "about"))),
    result && verdictNotice(result),
    here.run.synthetic && note("This case is synthetic: its checks ran on an edited copy of the real timeline below."),
    query.fact && evidence(run, query.fact, sighting, seek),
    h(
      "div",
      { class: "split run" },
      h("div", {}, main.element, chips.length > 0 && h("p", { class: "chips" }, h("span", {}, "Checkpoints"), chips)),
      h("div", {}, h("div", { class: "card lanes" }, h("div", { class: "tabs" }, tabs), lanes), reading),
    ),
    result && checkSection(result, here.run.synthetic ? undefined : seek),
    source(here, run, result),
  ];
}

function source({ run }: Located, { manifest }: OpenRun, result?: Result): Child {
  const profile = result && [", read as ", h("code", {}, result.profile.id)];
  return note("From ", h("code", {}, run.fixture), `, recorded at ${manifest.recordedAt}`, profile, ".");
}

/** The fact that the reader came for: its record, or where the frame is. */
function evidence({ timeline }: OpenRun, fact: string, sighting: Sighting | undefined, seek: (at: number) => void) {
  const name = h("code", {}, nameOfFact(fact));
  if (!sighting) return h("p", { class: "notice" }, "This run does not show ", name, ".");
  const { at } = sighting;
  const caption = [name, " is in ", h("button", { click: () => seek(at) }, `event ${at}`)];
  if (timeline[at]?.type === "frame") return h("p", { class: "notice" }, caption);
  return recordCard(caption, recordJson(timeline[at], [sighting]));
}

function heading(index: IndexData, here: Located, query: Query): Child {
  const { release, run } = here;
  const peers = peersOf(index, here);
  const others = peers.filter((peer) => peer.run !== run);
  const earlier = others.findLast(
    (peer) => inOrder(index, here, peer)[0] === peer && peer.run.terminal === run.terminal,
  );
  const [own, other] = [
    menu("Run", runOptions(peers), run.key),
    menu("Compare with", runOptions(others), query.with ?? (earlier ?? others[0])?.run.key, (key) =>
      remember({ with: key }),
    ),
  ];
  const comparison = () => {
    const [a, b] = inOrder(index, locate(index, other.select.value), here);
    return compareHref(a.run, b.run);
  };
  return h(
    "div",
    { class: "title" },
    h(
      "h1",
      {},
      releaseLink(index, release, `${release.title} ${release.version}`),
      ` / ${run.scenario} `,
      run.verdict && badge(run.verdict),
    ),
    others.length > 0 &&
      h(
        "div",
        { class: "controls" },
        goForm("Open", own.element, () => runHref(locate(index, own.select.value).run)),
        goForm("Compare", other.element, comparison),
      ),
  );
}
