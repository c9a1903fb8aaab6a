/** One end of the pipes to a running agent. */
export interface Pipe {
  /** The agent's standard output so far, a record for each line. */
  output(): unknown[];
  /** What has been written to it so far. */
  input(): unknown[];
  write(record: object): Promise<void>;
  /** Waits until `find` gives something. `what` names it in the error if it never does. */
  waitFor<T>(what: string, find: () => T | undefined): Promise<T>;
}

/** The least that a client needs to drive an agent on pipes. It shares no code with the profiles. */
export interface HeadlessClient {
  /** The arguments for one turn that prints JSON events, with `extra` among its flags. */
  turnArgs(prompt: string, extra: string[], resume?: string): string[];
  /** The arguments for a process that takes messages on its standard input. */
  sessionArgs(extra: string[]): string[];
  protocolOf(args: string[]): "stream" | "rpc" | "text";
  /** Whether a process with these arguments takes messages on its standard input until it ends. */
  readsMessages(args: string[]): boolean;
  sessionIdIn(record: unknown): string | undefined;
  /** Whether this line closes a turn, with any outcome. */
  endsTurn(record: unknown): boolean;
  /** The approval or blocking question that waits for the client, if there is one. */
  pendingRequest(pipe: Pick<Pipe, "input" | "output">): unknown;
  open(pipe: Pipe): Promise<void>;
  /** Resolves once the agent has acknowledged the prompt. */
  send(pipe: Pipe, text: string): Promise<void>;
  approve(pipe: Pipe, request: unknown, decision: "once" | "deny"): Promise<void>;
  answer(pipe: Pipe, request: unknown, values: string[]): Promise<void>;
  interrupt(pipe: Pipe): Promise<void>;
}
