// A project, and a cache of stand-in releases of Claude Code, each a script that prints its version and its stand-in screen.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { sha256 } from "../../recorders/fixture/hash.js";
import { packagePlatform } from "../../recorders/install/platform.js";
import { scratchFolder } from "../../recorders/terminals/private-terminal.testkit.js";
import { BIN } from "../cli/cli.testkit.js";

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: 0o755 });
}

/** The releases are 9.0.1 and up. Those in `unbuilt` are listed, and cannot be installed. */
export function standInProject(count, check, unbuilt = []) {
  const home = scratchFolder();
  const cwd = join(home, "project");
  const versions = Array.from({ length: count }, (_, index) => `9.0.${index + 1}`);
  for (const version of versions.filter((each) => !unbuilt.includes(each))) {
    const folder = join(home, "cache/installs/claude", version, packagePlatform());
    const script = `#!/bin/sh\necho ${version.slice(4)}\n`;
    write(join(folder, "package/claude"), script);
    const { size, mtimeMs } = statSync(join(folder, "package/claude"));
    const record = {
      agent: "claude",
      version,
      integrity: "sha512-x",
      sha256: sha256(script),
      binary: "package/claude",
    };
    write(join(folder, "install.json"), JSON.stringify({ ...record, stamp: `${size}@${mtimeMs}`, bytes: size }));
  }
  const listing = JSON.stringify({ versions });
  write(
    join(home, "bin/npm"),
    `#!/bin/sh\ncase "$*" in *versions*) echo '${listing}' ;; *) echo 'code E403' >&2; exit 1 ;; esac\n`,
  );
  // `n` is the release's last number, and `nth` how often the check has run on it.
  const log = join(home, "runs");
  write(join(cwd, "check.sh"), `n=$(claude); echo $n >>${log}; nth=$(grep -cx $n ${log})\n${check}\n`);
  const env = { HOME: home, PATH: `${home}/bin:/usr/bin:/bin`, AGENT_COMPAT_CACHE: join(home, "cache") };

  function start(flags, command = ["sh", "check.sh"]) {
    const child = spawn(process.execPath, [BIN, "test", ...flags.split(" "), "--", ...command], { cwd, env });
    onTestFinished(() => void child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    return { child, ended: once(child, "close").then(([code]) => ({ code, ...output })) };
  }

  return {
    cwd,
    home,
    start,
    run: (flags, command) => start(flags, command).ended,
    async json(flags, command) {
      const { code, stdout } = await start(`--json ${flags}`, command).ended;
      return { code, ...JSON.parse(stdout) };
    },
    /** The releases that the check has run on, in order. */
    runs: () => readFileSync(log, { encoding: "utf8", flag: "a+" }).split("\n").filter(Boolean).map(Number),
    read: (path) => readFileSync(join(cwd, path), "utf8"),
  };
}
