/**
 * Every command with its line in `--help`, under the job that it serves. Its code is `commands/<name>.ts`, which exports
 * `define(command)` and is loaded only when that command is asked for.
 */
export const COMMAND_GROUPS: Record<string, Record<string, string>> = {
  "Check your tool against releases": {
    test: "Run your tests on real releases, and find where they break",
    scan: "Find the lines of your source that a release breaks",
    score: "Grade your parser or controller on recorded releases",
  },
  "Learn what a release changed": {
    when: "Find the releases that have a text, field or flag",
    diff: "List what changed between two releases",
    bisect: "Find the release at which a scenario's result changes",
  },
  "Give your tests an agent": {
    exec: "Run a command with real agents on its PATH",
    up: "Start a real agent in a terminal, for your command to drive",
    serve: "Play a recording back as an app-server or a Herdr pane",
    control: "Steer a running exec, up or serve",
  },
  "Read an agent's output": {
    parse: "Turn a screen, transcript or app-server log into JSON",
    census: "Count the kinds of record in transcripts, and flag new ones",
    adapter: "Offer these parsers to another program, over JSON-RPC",
  },
  "Make and open recordings": {
    record: "Run scenarios on one real release, and record them",
    matrix: "Record many releases, terminals and sizes",
    capture: "Record a pane that you have open, for a bug report",
    show: "Print a recording's timeline",
    export: "Write a recording out as plain files",
  },
  "Set up this machine": {
    doctor: "Say what this machine can do, and how to fix the rest",
    install: "Download a release, and print the path of its binary",
    cache: "List or remove the downloaded releases",
  },
  "Maintain a corpus of recordings": {
    replay: "Check the recordings again, offline",
    report: "Write the compatibility pages, the site or a report",
    pin: "Find the exact release of each breaking change",
    verify: "Check that no recording is damaged",
    hash: "Print the content hash of a folder",
  },
};

export const COMMANDS: Record<string, string> = Object.assign({}, ...Object.values(COMMAND_GROUPS));

/** These start an agent, a terminal or a Unix socket, so they cannot run on Windows. */
export const LIVE_COMMANDS = "test exec up serve control record matrix bisect pin capture install".split(" ");
