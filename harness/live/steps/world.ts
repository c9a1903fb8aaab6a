// Steps that act on, wait for or look at what surrounds the agent.

import { isFields, parseOrKeep } from "../../../profiles/json.js";
import { mapStrings } from "../../../recorders/fixture/strings.js";
import { quote } from "../../judge/checks/evidence.js";
import { measure } from "../../scenario/query.js";
import { sizeOf } from "../../scenario/size.js";
import type { Step } from "../../scenario/steps.schema.js";
import { matching } from "../../scenario/time-limit.js";
import type { StepRunner } from "../live-run.js";
import { movingRows } from "../motion.js";
import { attach } from "../run-controller.js";
import { withSessionId } from "../screen.js";
import { StepFailure } from "../waits.js";
import { waitForChild } from "./children.js";
import { unmet } from "./conditions.js";

type Kind<Action extends keyof Step> = StepRunner<NonNullable<Step[Action]>>;

export const wait: Kind<"wait"> = async (run, condition) => {
  await run.waits.until(() => unmet(run, condition));
  await waitForChild(run, condition);
  if (condition.ready) await run.screen.settle();
  if (condition.ms) await run.waits.waitFor(() => false, condition.ms);
};

export const release: Kind<"release"> = (run, hold) => run.supervisor.release({ ...run.to(), hold });

export const resize: Kind<"resize"> = async (run, size) => {
  await run.supervisor.resize({ ...run.to(), size: sizeOf(size) });
  await run.screen.settle();
};

export const kill: Kind<"kill"> = async (run, signal) => {
  await run.supervisor.kill({ ...run.to(), signal });
  await run.sync();
};

export const respawn: Kind<"respawn"> = async (run, program) => {
  await run.supervisor.respawn({ ...run.to(), ...program });
  await run.sync();
};

export const action: Kind<"action"> = async (run, { name, input = {} }) => {
  const filled = mapStrings(input, (text) => withSessionId(run, text)) as typeof input;
  await run.supervisor.action({ ...run.to(), name, input: filled });
};

export const shell: Kind<"shell"> = async (run, command) => {
  let ended: { code: number | null; stderr: string } | undefined;
  const running = run.supervisor.run({ ...run.to(), argv: ["/bin/sh", "-c", command] }).then((result) => {
    ended = result;
    const records = result.stdout.split("\n").map(parseOrKeep).filter(isFields);
    run.emit({ type: "action", name: "shell", result: { ...result, ...(records.length > 0 && { records }) } });
  });
  running.catch((error) => run.waits.stop(error));
  await run.waits.until(() => (ended ? null : `the shell command ${quote(command)} to end`));
  if (ended?.code !== 0) throw new StepFailure(`The shell command ${quote(command)} failed. ${ended?.stderr}`.trim());
};

export const controller: Kind<"controller"> = async (run, kind) => {
  await run.sync();
  if (kind === "attach") attach(run);
  else run.controller.command({ kind });
  await run.controller.inputDone();
};

export const observe: Kind<"observe"> = async (
  run,
  { name, shows, rows, moves, stable = true, type = "", ...wanted },
) => {
  await run.sync();
  const found = (value: unknown) => run.emit({ type: "observation", name, value, stable });
  if (shows !== undefined) found(run.screen.shows(shows));
  else if (rows !== undefined) {
    const all = run.screen
      .text()
      .split("\n")
      .map((row) => row.trim());
    found(matching(rows, () => all.filter((row) => new RegExp(rows, "u").test(row))));
  } else if (moves) {
    const moving = await movingRows(async () => ({
      ...(await run.supervisor.sync(run.to())),
      text: run.screen.text(),
    }));
    found(moving.length > 0);
    run.emit({ type: "observation", name: `${name}.rows`, value: moving, stable: false });
  } else found(measure(run.scope().timeline, { type, ...wanted }));
};
