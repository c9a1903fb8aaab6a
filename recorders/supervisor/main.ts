/** The supervisor process's entry point. One is started for every run, so what it costs to start counts. */
const bundle: string = "./entry.bundle.mjs";
await import(bundle);
