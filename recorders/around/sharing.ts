/** What a second process may do with a session that another has open. */
import { type Finding, withoutIds } from "./finding.js";
import { type Lab, startOneTurn, takeTurn } from "./trial.js";

export async function sweepSharing(lab: Lab): Promise<Finding[]> {
  const trial = await lab.trial();
  const first = await lab.agent.converse(trial, {});
  const opening = trial.prompt();
  await takeTurn(trial, first, opening);
  let written = "";
  const isWritten = () => {
    void trial.newTranscriptLines().then((lines) => (written += JSON.stringify(lines)));
    return (written.includes(opening) && written.includes('"Done"')) || undefined;
  };
  await first.process.waitFor("the turn to be in the transcript", isWritten);

  const prompt = trial.prompt();
  const second = startOneTurn(lab, trial, prompt, [], first.sessionId());
  const exit = await second.exit;
  const request = trial.requests.find(({ summary }) => summary.prompts.some((text) => text.includes(prompt)));
  const name = "resuming a session that another process has open";
  if (!request) {
    const said = withoutIds(second.process.stderr().trim().split("\n").at(-1) ?? "");
    return [{ what: "sharing", name, result: `is refused, with exit code ${exit}: ${said.split(": ").at(-1)}` }];
  }
  const isSame = request.summary.sessionId === first.sessionId();
  const next = await takeTurn(trial, first);
  const knows = JSON.stringify(next.requests[0]?.body).includes(prompt);
  return [
    { what: "sharing", name, result: isSame ? "adds a turn to that session" : "starts another session" },
    {
      what: "sharing",
      name: "the first process's next turn, after a second has resumed its session",
      result: knows ? "includes the other's turn" : "leaves out the other's turn",
    },
  ];
}
