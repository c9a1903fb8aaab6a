import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { AgentRecorder } from "../agent.js";
import { CompatError } from "../error.js";
import type { InstallRecord } from "./cache.js";
import { USERS_FOLDER } from "./lease.js";
import { npmPack, npmView } from "./npm.js";
import { noBuild, whyMissing } from "./releases.js";
import { hasIntegrity, unpackPackage } from "./unpack.js";

interface Download {
  agent: AgentRecorder;
  version: string;
  platform: string;
  /** For the tarball and npm's own files. */
  work: string;
  /** Becomes the install. */
  staged: string;
  onProgress(text: string): void;
}

/** Fetches the one package that holds the binary, checks it and unpacks it. None of its scripts run. */
export async function download(request: Download): Promise<Omit<InstallRecord, "stamp">> {
  const { agent, version, platform, work, staged, onProgress } = request;
  const spec = agent.package.platformSpec(version, platform);
  if (!spec) throw noBuild(agent, version, platform);

  onProgress(`Looking up ${spec}`);
  const entry = await npmView(spec, ["dist"]);
  if (!entry) throw await whyMissing(agent, version, platform);
  const dist = (entry.dist ?? {}) as { integrity?: string; shasum?: string };
  // Some mirrors give only the older checksum.
  const integrity = dist.integrity ?? `sha1-${Buffer.from(dist.shasum ?? "", "hex").toString("base64")}`;

  onProgress(`Downloading ${spec}`);
  const tarball = await npmPack(spec, work);
  if (!(await hasIntegrity(tarball, integrity))) {
    throw new CompatError("environment", `The download of ${spec} failed its integrity check.`, {
      cause: `The registry promised ${integrity}.`,
      hint: "Nothing was installed. Try again, and then check your mirror.",
    });
  }

  onProgress(`Unpacking ${spec}`);
  mkdirSync(join(staged, USERS_FOLDER), { recursive: true });
  const { binary, bytes } = await unpackPackage(tarball, join(staged, "package"), agent.package.binary);
  if (!binary) {
    throw new CompatError("environment", `${spec} has no binary where ${agent.title} keeps it.`, {
      cause: `No file matches ${agent.package.binary}.`,
      hint: "Update agent-compat, or give the binary with --binary PATH.",
    });
  }
  const path = join("package", binary.path);
  return { agent: agent.id, version, platform, integrity, sha256: binary.sha256, binary: path, bytes };
}
