/** `agent-compat`: everything here is public API, and a test pins the list. */
export type { Input, Key } from "../profiles/screen/keys.js";
export { CompatError } from "../recorders/error.js";
export type { Fixture } from "../recorders/fixture/fixture.js";
export type { ModelStep } from "../recorders/model/script.schema.js";
export type { TimelineEvent } from "../recorders/timeline/events.schema.js";
export type {
  Agent,
  AgentOptions,
  Condition,
  Headless,
  HeadlessOptions,
  ModelRequest,
  Screen,
  WorkspaceOptions,
} from "./integrate/library/contract.js";
export {
  type Checkpoint,
  type FixtureFilter,
  type LoadedFixture,
  loadFixture,
  loadFixtures,
} from "./integrate/library/fixtures.js";
export { startAgent, startAgents, startHeadless } from "./integrate/library/start.js";
export { type Served, type ServeOptions, serveFixture } from "./integrate/serve/serve.js";
export type { TestOptions, TestReport } from "./test/contract.js";
export { mergeTests } from "./test/merge.js";
export { testReleases } from "./test/test.js";
