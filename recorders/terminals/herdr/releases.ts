import { CompatError } from "../../error.js";

/** The releases that the client has been run against. Herdr can change its API and keep its protocol number. */
const PROTOCOLS = new Map([
  ["0.8.0", 19],
  ["0.8.2", 20],
]);

export const HERDR_VERSIONS = [...PROTOCOLS.keys()];

export const INSTALL_HINT = `Install Herdr ${HERDR_VERSIONS.join(" or ")} from https://herdr.dev and put it on PATH or in HERDR_BIN, or use --terminal tmux.`;

export function protocolOf(version: string): number {
  const protocol = PROTOCOLS.get(version);
  if (protocol) return protocol;
  throw new CompatError("environment", `Herdr ${version} is not supported`, {
    cause: "its API has not been checked against this client",
    hint: INSTALL_HINT,
  });
}
