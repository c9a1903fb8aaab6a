/** The supervisor process's entry point. One is started for every run, so what it costs to start counts. */
import { setFlagsFromString } from "node:v8";

// A supervisor lives for seconds and mostly waits: optimising its code costs more than it saves.
setFlagsFromString("--no-opt");
const bundle: string = "./entry.bundle.mjs";
await import(bundle);
