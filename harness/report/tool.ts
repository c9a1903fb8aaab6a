import { readFileSync } from "node:fs";

const { name, version, engines }: { name: string; version: string; engines: { node: string } } = JSON.parse(
  readFileSync(new URL("../../../package.json", import.meta.url), "utf8"),
);

export const TOOL = { name, version };

export const NODE_RANGE = engines.node;
