import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onRunner } from "./github.testkit.js";
import { buildPages } from "./pages.js";

test("the published feed names its own address, and each other link leads to a page of the repository", async () => {
  const { folder } = await onRunner();
  await buildPages(folder, "https://me.example/tool", async () => ({ code: 0, stdout: "" }));
  const links = [...readFileSync(join(folder, "feed.xml"), "utf8").matchAll(/<link [^>]*href="([^"]+)/g)];
  const [self, ...others] = links.map(([, href]) => href);
  expect(self).toBe("https://me.example/tool/feed.xml");
  const files = others.map((href) => href.replace(/^https:\/\/github.example\/me\/tool\/blob\/main\/|#.*/g, ""));
  expect([files.length > 1, files.filter((file) => !existsSync(file))]).toEqual([true, []]);
  expect(existsSync(join(folder, "facts/codex.json"))).toBe(true);
});
