// Steps that act on, wait for or look at what surrounds the agent.

import { mapStrings } from "../../recorders/fixture/strings.js";
import { quote } from "../checks/evidence.js";
import { StepFailure } from "../record/step-failure.js";

import { measure } from "../scenario/query.js";
import { sizeOf } from "../scenario/size.js";
import type { Step } from "../scenario/steps.schema.js";
import { screenShows, unmet, withSessionId } from "./conditions.js";
import type { StepKind } from "./step.js";

type Kind<Action extends keyof Step> = StepKind<NonNullable<Step[Action]>>;

export const wait: Kind<"wait"> = {
  async perform(run, condition) {
    await run.until(() => unmet(run, condition));
    if (condition.ready) await run.settle();
    if (condition.ms) await run.waitFor(() => false, condition.ms);
  },
};

export const release: Kind<"release"> = { perform: (run, hold) => run.supervisor.release({ ...run.to(), hold }) };

export const resize: Kind<"resize"> = {
  async perform(run, size) {
    await run.supervisor.resize({ ...run.to(), size: sizeOf(size) });
    await run.settle();
  },
};

export const kill: Kind<"kill"> = {
  async perform(run, signal) {
    await run.supervisor.kill({ ...run.to(), signal });
    await run.sync();
  },
};

export const respawn: Kind<"respawn"> = {
  async perform(run, program) {
    await run.supervisor.respawn({ ...run.to(), ...program });
    await run.sync();
  },
};

export const action: Kind<"action"> = {
  async perform(run, { name, input = {} }) {
    const filled = mapStrings(input, (text) => withSessionId(run, text)) as typeof input;
    await run.supervisor.action({ ...run.to(), name, input: filled });
  },
};

export const shell: Kind<"shell"> = {
  async perform(run, command) {
    let ended: { code: number | null; stderr: string } | undefined;
    const running = run.supervisor.run({ argv: ["/bin/sh", "-c", command] }).then((result) => {
      ended = result;
      run.emit({ type: "action", name: "shell", result });
    });
    running.catch((error) => run.stop(error));
    await run.until(() => (ended ? null : `the shell command ${quote(command)} to end`));
    if (ended?.code !== 0) throw new StepFailure(`The shell command ${quote(command)} failed. ${ended?.stderr}`.trim());
  },
};

export const controller: Kind<"controller"> = {
  async perform(run, kind) {
    await run.sync();
    if (kind === "attach") run.attach();
    else run.command({ kind });
    await run.inputDone();
  },
};

export const observe: Kind<"observe"> = {
  async perform(run, { name, shows, stable = true, type = "", ...wanted }) {
    await run.sync();
    const value = shows === undefined ? measure(run.scope().timeline, { type, ...wanted }) : screenShows(run, shows);
    run.emit({ type: "observation", name, value, stable });
  },
};
