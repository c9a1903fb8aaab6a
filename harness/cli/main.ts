#!/usr/bin/env node
import { reportFailure } from "./failure.js";
import { handleSignals } from "./interrupt.js";
import { tolerateClosedPipes } from "./output.js";
import { hasFlag, runProgram } from "./program.js";

const args = process.argv.slice(2);
tolerateClosedPipes();
handleSignals();
try {
  await runProgram(args);
} catch (error) {
  // Read from the arguments themselves, since the error may be that they could not be parsed.
  reportFailure(error, { json: hasFlag(args, "--json"), debug: hasFlag(args, "--debug") });
}
