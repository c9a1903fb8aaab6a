import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import tar from "tar-stream";
import type { AgentRecorder } from "../agent.js";
import { CompatError, messageOf } from "../error.js";
import type { InstallRecord } from "./cache.js";
import { USERS_FOLDER } from "./cache.js";
import { npmPack, npmView } from "./npm.js";
import { noBuild, whyMissing } from "./releases.js";

interface Download {
  agent: AgentRecorder;
  version: string;
  platform: string;
  /** For the tarball and npm's own files. */
  work: string;
  /** Becomes the install. */
  staged: string;
  signal: AbortSignal;
  onProgress(text: string): void;
}

/** Fetches the one package that holds the binary, checks it and unpacks it. None of its scripts run. */
export async function download(request: Download): Promise<Omit<InstallRecord, "stamp">> {
  const { agent, version, platform, work, staged, signal, onProgress } = request;
  const spec = agent.package.platformSpec(version, platform);
  if (!spec) throw noBuild(agent, version, platform);

  onProgress(`Looking up ${spec}`);
  const entry = await npmView(spec, ["dist"]);
  if (!entry) throw await whyMissing(agent, version, platform);
  const dist = (entry.dist ?? {}) as { integrity?: string; shasum?: string };
  // Some mirrors give only the older checksum.
  const integrity = dist.integrity ?? `sha1-${Buffer.from(dist.shasum ?? "", "hex").toString("base64")}`;

  onProgress(`Downloading ${spec}`);
  const tarball = await npmPack(spec, work, signal);
  if (!(await hasIntegrity(tarball, integrity))) {
    throw new CompatError("environment", `The download of ${spec} failed its integrity check.`, {
      cause: `The registry promised ${integrity}.`,
      hint: "Nothing was installed. Try again, and then check your mirror.",
    });
  }

  signal.throwIfAborted();
  onProgress(`Unpacking ${spec}`);
  mkdirSync(join(staged, USERS_FOLDER), { recursive: true });
  const { binary, bytes } = await unpackPackage(tarball, join(staged, "package"), agent.package.binary);
  if (!binary) {
    throw new CompatError("environment", `${spec} has no binary where ${agent.title} keeps it.`, {
      cause: `No file matches ${agent.package.binary}.`,
      hint: "Update agent-compat, or give `record` the binary with --binary PATH.",
    });
  }
  const path = join("package", binary.path);
  return { agent: agent.id, version, platform, integrity, sha256: binary.sha256, binary: path, bytes };
}

const CHUNK_BYTES = 1024 * 1024;
const STRONGEST_FIRST = ["sha512", "sha384", "sha256", "sha1"];

interface Unpacked {
  /** The binary, by its path inside the package; null if nothing matched. */
  binary: { path: string; sha256: string } | null;
  bytes: number;
}

/** Whether a file has the strongest hash in a Subresource Integrity string. */
async function hasIntegrity(file: string, integrity: string): Promise<boolean> {
  const claims = integrity.split(/\s+/);
  const algorithm = STRONGEST_FIRST.find((name) => claims.some((claim) => claim.startsWith(`${name}-`)));
  if (!algorithm) return false;
  const hash = createHash(algorithm);
  for await (const chunk of createReadStream(file, { highWaterMark: CHUNK_BYTES })) hash.update(chunk);
  return claims.includes(`${algorithm}-${hash.digest("base64")}`);
}

/** Unpacks an npm tarball as npm does, plain files only and without the top folder, hashing the binary on the way. */
async function unpackPackage(tarball: string, target: string, isBinary: RegExp): Promise<Unpacked> {
  const unpacked: Unpacked = { binary: null, bytes: 0 };
  const extract = tar.extract();
  const source = createReadStream(tarball, { highWaterMark: CHUNK_BYTES });
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  for (const stream of [source, gunzip]) stream.on("error", (error: Error) => extract.destroy(error));
  source.pipe(gunzip).pipe(extract as unknown as NodeJS.WritableStream);
  try {
    for await (const entry of extract) {
      const { name, type, mode = 0, size = 0 } = entry.header;
      const parts = name.split("/").slice(1);
      if (parts.includes("..")) throw new Error(`The path ${JSON.stringify(name)} escapes the package.`);
      if (type !== "file") {
        entry.resume();
        continue;
      }
      const path = parts.join("/");
      const hash = !unpacked.binary && isBinary.test(path) ? createHash("sha256") : null;
      mkdirSync(dirname(join(target, path)), { recursive: true });
      await pipeline(
        async function* () {
          for await (const chunk of entry as AsyncIterable<Buffer>) {
            hash?.update(chunk);
            yield chunk;
          }
        },
        createWriteStream(join(target, path), { mode: hash || mode & 0o111 ? 0o755 : 0o644 }),
      );
      if (hash) unpacked.binary = { path, sha256: hash.digest("hex") };
      unpacked.bytes += size;
    }
  } catch (error) {
    if (error instanceof Error && "syscall" in error) throw error;
    throw new CompatError("environment", "The downloaded package cannot be unpacked.", {
      cause: messageOf(error),
      hint: "If you use a mirror, check its copy of the package.",
    });
  } finally {
    source.destroy();
  }
  return unpacked;
}
