import { execFile, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

export const hasPytest = () => spawnSync("python3", ["-m", "pytest", "--version"]).status === 0;

export const CHECKOUT = join(import.meta.dirname, "../../..");

/** A user's own shell has neither the checkout's programs nor what pnpm, vitest and c8 tell their children. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_(registry|cache|userconfig)$)|VITEST|NODE_PATH|NODE_V8_COVERAGE|GIT_)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
  NO_COLOR: "1",
};

/** Runs a script as a user would, and gives its standard output. It must succeed. */
export function sh(cwd, script) {
  return new Promise((resolve, reject) => {
    execFile("/bin/sh", ["-ec", script], { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      if (error) reject(new Error(`${script}\nended with ${error.code ?? error.signal}:\n${stdout}${stderr}`));
      else resolve(stdout);
    });
  });
}

/** The working tree as a git repository with nothing installed or built, and the package packed from it, outside the checkout. */
export async function publishLocally() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "agent-compat-package-")));
  const repository = join(root, "source");
  const files = (await sh(CHECKOUT, "git ls-files -z --cached --others --exclude-standard")).split("\0");
  for (const file of files.filter((each) => each && existsSync(join(CHECKOUT, each)))) {
    cpSync(join(CHECKOUT, file), join(repository, file));
  }
  const author = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
  await sh(repository, `git init -q && git add -A && git ${author} commit -qm Snapshot`);
  const name = (await sh(repository, "npm pack --silent --pack-destination ..")).trim().split("\n").at(-1);
  return {
    repository,
    tarball: join(root, name),
    folder(name) {
      mkdirSync(join(root, name));
      return join(root, name);
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}

/**
 * Does what a section of the installed manual says, and gives what its commands printed. A block that
 * follows "Save this as `NAME`" is saved, and any other block of shell is run.
 */
export async function followGuide(
  project,
  page,
  heading,
  { manual = join(project, "node_modules/agent-compat/docs"), run = sh } = {},
) {
  const section = readFileSync(join(manual, page), "utf8")
    .split(/^## /m)
    .find((each) => each.startsWith(heading));
  let printed = "";
  for (const [, prose, language, block] of section.matchAll(/(.*?)^```(\w+)\n(.*?)^```$/gms)) {
    const name = /save this as `(.+?)`/i.exec(prose)?.[1];
    if (name) writeFileSync(join(project, name), block);
    else if (language === "sh") printed += await run(project, block);
  }
  return printed;
}
