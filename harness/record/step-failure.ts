/** The scenario cannot go on. The run ends there, and what it has recorded is kept. */
export class StepFailure extends Error {}
