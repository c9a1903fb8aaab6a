// Replaying a release and reducing it to facts is nearly all of `report`'s time, so only a release that changed is read again.
import { join } from "node:path";
import { catalogueFiles } from "../../scenario/catalogue.js";
import { loadRelease, type Release, type ReleaseFiles } from "../facts/release.js";
import { schemaFiles } from "../facts/run-facts.js";
import { cached } from "./cache.js";

export function cachedRelease(release: ReleaseFiles): Promise<Release> {
  const { agent, version, files } = release;
  const schemas = schemaFiles(files, agent, version).map(({ path }) => path);
  const inputs = [...catalogueFiles().values(), ...files, ...schemas];
  return cached(join("releases", `${agent}-${version}`), inputs, () => loadRelease(release));
}
