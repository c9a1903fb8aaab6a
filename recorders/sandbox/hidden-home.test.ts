import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentRecorder } from "../agents.js";
import { repositoryOf } from "../repository.js";
import { scratchFolder } from "../terminals/private-terminal.testkit.js";
import { homeFilesAbove, prefixThatHides, refuseUnhidden } from "./hidden-home.js";

const claude = agentRecorder("claude");

function homeWith(...folders) {
  const home = scratchFolder();
  for (const folder of folders) mkdirSync(join(home, folder), { recursive: true });
  return home;
}

test("an empty .git folder is no repository, and a worktree's file is one", () => {
  const home = homeWith(".git", "a/b");
  expect(repositoryOf(join(home, "a/b"))).not.toBe(home);
  writeFileSync(join(home, "a/.git"), "gitdir: elsewhere");
  expect(repositoryOf(join(home, "a/b"))).toBe(join(home, "a"));
});

test("a project inside the agent's own folder stays in view, also where that folder is a link", () => {
  const home = homeWith("dotfiles/rules", "dotfiles/plugins/mine", "dotfiles/plugins/other");
  symlinkSync(join(home, "dotfiles"), join(home, ".claude"));
  const project = join(home, "dotfiles/plugins/mine");
  const script = prefixThatHides(homeFilesAbove(project, [home], claude.homeFiles), [project]).join(" ");
  expect(script.match(/dotfiles[\w/]*/g)).toEqual(["dotfiles/plugins/other", "dotfiles/rules"]);
});

test("with no mounts, a start that would load the home's skills is refused until the project is a repository", () => {
  const home = homeWith(".claude/skills", "project/.git");
  const project = join(home, "project");
  const start = () => refuseUnhidden(project, homeFilesAbove(project, [home], claude.homeFiles), claude);
  expect(start).toThrow('Run "git init"');
  writeFileSync(join(project, ".git/HEAD"), "ref: refs/heads/main\n");
  expect(start).not.toThrow();
});
