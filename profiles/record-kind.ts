/** What sort of record a transcript's line is. It holds none of a message's text. */
export interface RecordKind {
  kind: string;
  /** Only for a row in the user's role. */
  prompt?: {
    /** What the row itself says of where it came from. */
    source: string | null;
    tag: string | null;
    knownTag: boolean;
  };
}

/** Null for a record that is plainly not this agent's. */
export type Classifier = (record: unknown) => RecordKind | null;

/** The name of the tag that a text opens with, without its attributes. */
export function openingTag(text: string): string | null {
  return /^\s*<([A-Za-z][\w-]{0,47})[\s>]/.exec(text)?.[1] ?? null;
}
