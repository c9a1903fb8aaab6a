export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** One letter, as `ps` prints it. */
  state: string;
  /** Clock ticks since boot on Linux; a date elsewhere. */
  startTime: string;
}

/** Reads /proc/PID/stat. The second field is the program's name, which may itself hold spaces and brackets. */
export function parseStat(text: string): ProcessRow | null {
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  const [state, parent, group] = fields;
  const startTime = fields[19];
  if (!state || !startTime) return null;
  return { pid: Number.parseInt(text, 10), parent: Number(parent), group: Number(group), state, startTime };
}

/** Reads the `ps` columns pid, ppid, pgid, state and lstart, without a header. */
export function parsePs(text: string): ProcessRow[] {
  return text.split("\n").flatMap((line) => {
    const [, pid, parent, group, state, started] = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S)\S*\s+(\S.*)/.exec(line) ?? [];
    if (!state || !started) return [];
    const startTime = started.trim().replace(/\s+/g, " ");
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), state, startTime }];
  });
}

/** Reads `lsof -Ffn`: the names of numbered descriptors, which leaves out the working folder and mapped code. */
export function parseLsof(text: string): string[] {
  return [...text.matchAll(/^f\d+\nn(.*)$/gm)].map((match) => match[1] ?? "");
}

export function isEarlier(startTime: string, other: string): boolean {
  const moment = (text: string) => (/^\d+$/.test(text) ? Number(text) : Date.parse(`${text} UTC`));
  return moment(startTime) < moment(other);
}
