import type { ConversationReader } from "../../profile.js";
import type { Conversation } from "../../reading.schema.js";
import type { Traits } from "../versions.js";
import { addLink, newChain, turnsOf } from "./chain.js";
import { fieldsOf, stringOf } from "./fields.js";
import { meaningOf } from "./rows.js";

export function transcriptReader(traits: Traits): ConversationReader {
  const chain = newChain(traits);
  const unknownKinds = new Map<string, number>();
  let sessionId: string | null = null;
  let version: string | null = null;

  const read = (): Conversation => {
    const counts = Object.fromEntries(unknownKinds);
    const waiting = [...chain.waitingRows.values()].reduce((sum, rows) => sum + rows.length, 0);
    if (waiting > 0) counts["(parent missing)"] = waiting;
    return { sessionId, version, turns: turnsOf(chain), unknownKinds: counts };
  };
  return {
    push(record) {
      const row = fieldsOf(record);
      if (row.isSidechain === true) return;
      sessionId = stringOf(row.sessionId) ?? sessionId;
      version = stringOf(row.version) ?? version;
      const meaning = meaningOf(row);
      const uuid = stringOf(row.uuid);
      if (!meaning || (uuid === null && meaning.kind !== "link")) {
        const kind = stringOf(row.type) ?? "(no type)";
        unknownKinds.set(kind, (unknownKinds.get(kind) ?? 0) + 1);
      }
      if (uuid === null) return;
      // A compaction starts a new chain, and names the row that it follows apart.
      const parent = stringOf(row.parentUuid) ?? stringOf(row.logicalParentUuid);
      addLink(chain, { uuid, parent, meaning: meaning ?? { kind: "link" } });
    },
    read,
    all: () => [read()],
  };
}
