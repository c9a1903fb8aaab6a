import type { Launch } from "./agent.js";

/** An agent that someone else started, followed through the files and sockets that any program could open. */
export type Visit = Pick<Launch, "started" | "flush" | "rpc" | "close">;
