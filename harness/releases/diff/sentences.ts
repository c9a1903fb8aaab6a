// Puts an observation into the words that its scenario has for it.
import { literally } from "../../../recorders/fixture/strings.js";
import { type Phrase, phrase, phraseOf } from "../../../reports/diff/change.js";
import { listed } from "../../../reports/wording.js";
import { type FactIndex, partsOfRun } from "../facts/fact.js";
import type { Wording } from "../facts/facts.schema.js";

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value ?? null));

const matches = (text: string, glob: string) => new RegExp(`^${glob.split("*").map(literally).join(".*")}$`).test(text);

function valueIn({ items = {} }: Wording, value: unknown): Phrase {
  if (typeof value === "number") return [String(value)];
  if (!Array.isArray(value) || value.length === 0) return phrase`${asText(value)}`;
  if (value.every((item) => typeof item === "number")) return [listed(value.map(String))];
  const texts = value.map(asText);
  const words = texts.map((item) => Object.entries(items).find(([glob]) => matches(item, glob))?.[1]);
  return words.every((each) => each !== undefined) ? phraseOf(listed([...new Set(words)])) : phrase`${texts}`;
}

export interface RunWording {
  topic: Wording["topic"];
  /** The same for the runs whose sentences are about the same thing. */
  subject: string;
  /** Whether this value has a sentence to itself, which does not quote it. */
  hasOwnSentence(value: unknown): boolean;
  sentence(value: unknown): Phrase | undefined;
  value(value: unknown): Phrase;
}

/** Undefined unless the run is of a built-in scenario that has words for the observation. */
export function wordingOf(
  { wordings }: Pick<FactIndex, "wordings">,
  run: string,
  name: string,
): RunWording | undefined {
  const { scenario: id, variant } = partsOfRun(run);
  const wording = wordings.find(({ scenario, observation }) => scenario === id && observation === name);
  if (!wording) return undefined;
  const { topic, says, when = {}, variants } = wording;
  // --size and --backend add to a variant's name. The catalogue's own name is safe to print as words.
  const own = variants.find((each) => `${variant}-`.startsWith(`${each}-`));
  const byVariant = [says, ...Object.values(when)].some((each) => each?.includes("{variant}"));
  if (byVariant && !own) return undefined;
  const hasOwnSentence = (value: unknown) => Object.hasOwn(when, asText(value));
  return {
    topic,
    subject: `${id} ${name} ${byVariant ? own : ""}`,
    hasOwnSentence,
    sentence: (value) =>
      (hasOwnSentence(value) ? when[asText(value)] : says)
        ?.replaceAll("{variant}", own ?? "")
        .split("{value}")
        .flatMap((words, at) => [...(at > 0 ? valueIn(wording, value) : []), ...phraseOf(words)]),
    value: (value) => valueIn(wording, value),
  };
}
