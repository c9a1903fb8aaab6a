// An abstention is safe, but a tool that abstains where it used to answer, or on most of a release, has stopped working.
import compare from "semver/functions/compare.js";
import { groupBy } from "../../../reports/wording.js";
import { acrossReleases, isPlaced, isReadRightly, type MarkedCase, type PlacedCase } from "./case.js";

const RUNNING_TURN = /(?:^|\.)open(?:-|$)/;

const abstains = (each: MarkedCase) => each.grade === "abstained" && !each.inOnePhase;
const answers = ({ grade, passive }: MarkedCase) => !passive && ["right", "wrong", "unsafe"].includes(grade);

/** The abstentions on a case that the tool got right on an earlier release. */
function lostSinceEarlier(cases: PlacedCase[]): PlacedCase[] {
  const lost = acrossReleases(cases).flatMap((history) => {
    const first = history.find((each) => isReadRightly(each) && !each.passive);
    return first
      ? history.filter((each) => abstains(each) && compare(each.place.version, first.place.version) > 0)
      : [];
  });
  // How much of a running turn has been written is chance, so a single such case on a release shows nothing.
  const running = lost.filter(({ method, place }) => method !== "screen" && RUNNING_TURN.test(place.name));
  const lone = [...groupBy(running, ({ release }) => release).values()].filter((alike) => alike.length === 1).flat();
  return lost.filter((each) => !lone.includes(each));
}

/**
 * The abstentions on an agent's newest release, where they are more than half of one topic. This needs no earlier
 * release, so it also finds a tool that went blind long ago, or in a live run.
 */
function mostOfNewest(cases: PlacedCase[]): PlacedCase[] {
  return [...groupBy(cases, ({ place, method }) => `${place.agent} ${method}`).values()].flatMap((group) => {
    const [{ method }] = group as [PlacedCase];
    // A tool may leave one agent's screens, or any kind of record, unread on purpose.
    const isOptional =
      (method !== "screen" && method !== "live") || cases.some((each) => each.method === method && answers(each));
    if (isOptional && !group.some(answers)) return [];
    const newest = [...new Set(group.map(({ place }) => place.version))].sort(compare).at(-1);
    const onNewest = group.filter(({ place, topic }) => place.version === newest && topic);
    return [...groupBy(onNewest, ({ topic = "" }) => topic).values()].flatMap((alike) => {
      const abstained = alike.filter(abstains);
      return abstained.length > alike.length / 2 ? abstained : [];
    });
  });
}

/** Marks the abstentions that count as misses. `reference` holds cases of earlier releases, read only to compare with. */
export function withBlindMarked(cases: readonly MarkedCase[], reference: readonly MarkedCase[] = []): MarkedCase[] {
  const placed = cases.filter(isPlaced);
  const blind = new Set<MarkedCase>([
    ...lostSinceEarlier([...reference.filter(isPlaced), ...placed]),
    ...mostOfNewest(placed),
  ]);
  return cases.map((each) => (blind.has(each) ? { ...each, blind: true } : each));
}
