// One of two runs that stand side by side.
import { oneLine } from "../../printable.js";
import type { Result } from "../../result.schema.js";
import type { IndexData, Located } from "../data.js";
import { type OpenRun, type Sighting, TITLE_ROW } from "../scripts.js";
import { differingLines, differingRows, formDifferences, nearest, rowsShowing, sightingsOf } from "./differences.js";
import { badge, type Child, fill, h, link } from "./dom.js";
import { counterpart, lastShown, momentAt, sameStep, truthsOf } from "./moment.js";
import { player } from "./player.js";
import { readingTable } from "./reading.js";
import { recordCard, recordJson } from "./record.js";
import { type Opened, runHref } from "./route.js";
import { nameOfFact, releaseLink } from "./runs.js";
import { verdictNotice } from "./verdict.js";

const FORM_LIMIT = 120;

export interface Side extends Located {
  data: OpenRun;
  result: Result | undefined;
}

/** The fact that the reader chose, the one that may have replaced it, and the other facts of its change, by their ids. */
export interface Chosen {
  id: string;
  replacement: string | undefined;
  related: string[];
}

/** The other column, and what this one tells it. */
export interface Neighbour {
  data: OpenRun;
  /** The position of the frame that it shows, or -1. */
  frame(): number;
  onMove(): void;
  onChoose(terminal: string): void;
}

/** Such as ` with type "null"`: the parts of a fact's form that differ between the runs. */
function formRemark(own: Sighting, theirs: Sighting | undefined): Child {
  return (theirs ? formDifferences(own, theirs) : []).map(([name, value], at) => [
    `${at === 0 ? ", with" : " and"} ${name} `,
    h("code", {}, oneLine(value, FORM_LIMIT)),
  ]);
}

export function column(index: IndexData, { data, release, run, result }: Side, other: Neighbour, opened: Opened) {
  const { timeline } = data;
  const [remark, record, reading] = [h("div"), h("div"), h("div", { class: "readings" })];
  const toTimeline = link(runHref(run), "timeline");
  const lines = differingLines(data, other.data);
  /** The frame that shows the chosen fact, and its rows. With none, the rows that differ are the evidence. */
  let marked: { frame: number; rows: number[] | undefined } | undefined;

  const differing = (frame: number) =>
    frame < 0 || other.frame() < 0 ? [] : differingRows(data, frame, other.data, other.frame());
  const frames = player(timeline, {
    opened,
    differing: lines,
    onChoose: other.onChoose,
    onMove(moment) {
      fill(reading, readingTable(data, moment));
      fill(remark);
      toTimeline.setAttribute("href", runHref(run, { at: String(moment.at), terminal: frames.terminal() }));
      other.onMove();
    },
    classesOf(frame) {
      const rows = differing(frame);
      const shown = marked?.frame === frame ? (marked.rows ?? rows) : [];
      return (y) =>
        [rows.includes(y) && "differs", shown.includes(y) && "shows"].filter(Boolean).join(" ") || undefined;
    },
  });
  const say = (...text: Child[]) => fill(remark, h("p", { class: "notice" }, text));
  const truthAt = (checkpoint?: string) => truthsOf(timeline).find(({ event }) => event.checkpoint === checkpoint);

  function showCheckpoint(checkpoint: string | undefined): void {
    marked = undefined;
    fill(record);
    const at = truthAt(checkpoint)?.at;
    frames.seek(at ?? lastShown(timeline));
    if (at === undefined && checkpoint !== undefined)
      say(`This run never reached "${checkpoint}", so its end is shown.`);
  }

  /** Goes to a fact. A run that lacks it goes to its replacement, or else to where the other run has it. */
  function showFact({ id, replacement, related }: Chosen, own?: Sighting, theirs?: Sighting): void {
    const from = other.data.timeline;
    const shown = own ?? (replacement ? nearest(sightingsOf(data, replacement), data, theirs, other.data) : undefined);
    const like = shown?.at ?? counterpart(from, theirs?.at ?? 0, timeline);
    frames.seek(like ?? sameStep(from, theirs?.at ?? 0, timeline));
    const onScreen = (shown ? timeline[shown.at] : from[theirs?.at ?? -1])?.type === "frame";
    const at = onScreen ? frames.moment().frame : like;
    const others = related.flatMap((fact) => sightingsOf(data, fact).find((each) => each.at === at) ?? []);
    const here = shown ? [shown, ...others] : others;
    const rows = theirs?.area === "title" ? [TITLE_ROW] : here.flatMap((each) => rowsShowing(data, each));
    const isWholeFrame = own && rows.length === 0;
    marked = onScreen ? { frame: frames.moment().frame, rows: isWholeFrame ? undefined : rows } : undefined;

    const name = h("code", {}, nameOfFact(id));
    const instead = shown && [" It has ", h("code", {}, shown.name), ", which probably takes its place."];
    const said = own
      ? ["This run shows ", name, formRemark(own, theirs), "."]
      : ["This run does not show ", name, ".", instead];
    // No other record stands for one of a kind that is missing.
    if (onScreen || at === undefined || (!shown && theirs?.what === "kind")) {
      fill(record, h("p", { class: "notice" }, said));
    } else {
      const lacking = !shown && theirs ? { record: from[theirs.at], sighting: theirs } : undefined;
      const caption = [said, !shown && " This is its nearest record of the same kind."];
      fill(record, recordCard(caption, recordJson(timeline[at], here, lacking)));
    }
    const missed = momentAt(from, theirs?.at ?? 0).truth?.checkpoint;
    if (!own && missed && !truthAt(missed)) say(`This run never reached "${missed}".`);
  }

  const top = h(
    "h2",
    { class: "chips" },
    releaseLink(index, release),
    h("small", {}, run.terminal),
    run.verdict && badge(run.verdict),
    toTimeline,
  );
  return {
    frames,
    showCheckpoint,
    showFact,
    /** The frame of a checkpoint, or -1. */
    frameAt: (checkpoint: string) => truthAt(checkpoint)?.event.frame ?? -1,
    /** The positions of the lines on pipes that the other run has nothing like. */
    differingLines: [...lines.keys()].sort((a, b) => a - b),
    content: [
      h("div", { class: "verdict" }, top, result && verdictNotice(result)),
      record,
      h("div", { class: "frames" }, remark, frames.element),
      reading,
    ],
  };
}
