/**
 * Every command, with its line in `--help`. Its code is `commands/<name>.ts`, which exports `define(command)` and is
 * loaded only when that command is asked for.
 */
export const COMMANDS: Record<string, string> = {
  parse: "Read screens, transcripts or app-server traffic with a version's profile",
};
