import { readFileSync } from "node:fs";

const { name, version }: { name: string; version: string } = JSON.parse(
  readFileSync(new URL("../../../package.json", import.meta.url), "utf8"),
);

export const TOOL = { name, version };
