export interface Holds {
  /** Calls `resume` at the next release of this name, or at once if one came early. Gives a way to stop waiting. */
  wait(name: string, resume: () => void): () => void;
  /** Lets go whatever waits under this name now. If nothing does, the next one to wait passes. */
  release(name: string): void;
}

export function createHolds(): Holds {
  const waiting = new Set<{ name: string; resume(): void }>();
  const early: string[] = [];
  return {
    wait(name, resume) {
      const waiter = { name, resume };
      if (early.includes(name)) {
        early.splice(early.indexOf(name), 1);
        resume();
      } else waiting.add(waiter);
      return () => waiting.delete(waiter);
    },
    release(name) {
      const released = [...waiting].filter((waiter) => waiter.name === name);
      if (released.length === 0) early.push(name);
      for (const waiter of released) {
        waiting.delete(waiter);
        waiter.resume();
      }
    },
  };
}
