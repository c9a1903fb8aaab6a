/** How other people's code refers to an agent, where its recordings do not say. `scan` reads this. */
export interface SourceHints {
  /** Its package on npm, which `npx` runs. */
  package: string;
  /** What a file that uses its SDK imports. */
  sdk: RegExp;
  /** Each settings file, by the level that it sets. It is tried on paths, and on code that joins one from its parts. */
  settingsFiles: Record<string, RegExp>;
  /** For a kind of record: each other way to read what it holds, as the names that code must test for. */
  sameContent: Record<string, string[][]>;
  symptoms: Symptom[];
}

/** The code that a change of behaviour breaks, where the fact's own name does not appear in it. */
export interface Symptom {
  /** The name of the fact that changed. */
  fact: RegExp;
  /** The literal to report. */
  at: RegExp;
  /** What the file must also have, and what shows that it copes. */
  needs: RegExp[];
  unless?: RegExp;
  /**
   * For a key of a setting: the table that holds it. Code that sets the key in a function which names this table is
   * sure to break, and only that function can show that it copes.
   */
  setIn?: RegExp;
}
