/** Only the complaint of `claude doctor` about these settings lists the valid hook events. */
export const UNKNOWN_HOOK = { hooks: { NoSuchEvent: [] } };

export const hookEventsIn = (complaint: string): string[] =>
  /Valid events: (\w+(?:, \w+)*)/.exec(complaint)?.[1]?.split(", ") ?? [];
