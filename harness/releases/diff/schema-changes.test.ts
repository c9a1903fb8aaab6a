import { expect, test } from "vitest";
import { plain } from "../../../reports/diff/change.js";
import { releaseFacts } from "../facts/release-facts.js";
import { schemaFacts } from "../facts/schema-facts.js";
import { historyBuilder } from "../history/build.js";
import { changesBetween } from "./compare.js";

const ref = (name) => ({ $ref: `#/definitions/v2/${name}` });
const method = (name) => ({ properties: { method: { enum: [name] }, params: ref("Params") } });

function changesAfter(edit) {
  const bundle = () => ({
    definitions: {
      ClientRequest: { oneOf: [method("turn/start"), method("turn/steer")] },
      ServerRequest: { oneOf: [{ properties: { method: { enum: ["ask"] }, params: ref("AskParams") } }] },
      v2: {
        AskResponse: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
        Params: { type: "object", properties: { text: { type: "string" }, self: ref("Params") }, required: [] },
        Turn: { type: "object", properties: { id: { type: "string" }, status: ref("Status") }, required: ["id"] },
        Status: { type: "string", enum: ["running", "done"] },
      },
    },
  });
  const edited = bundle();
  edit({ ...edited.definitions, ...edited.definitions.v2 });
  const builder = historyBuilder("codex", "Codex CLI");
  for (const [version, schema] of Object.entries({ "1.0.0": bundle(), "1.1.0": edited })) {
    builder.add(releaseFacts(version, [{ name: "schema", run: { fixture: "s" }, facts: schemaFacts(schema) }]));
  }
  return changesBetween(builder.finish(), "1.0.0", "1.1.0").map(({ grade, summary, items }) =>
    `${grade}: ${plain(summary)} ${items.map(plain)}`.trim(),
  );
}

test.each([
  [(d) => d.ClientRequest.oneOf.pop(), "breaking: The method `turn/steer` is gone."],
  [(d) => d.ClientRequest.oneOf.push(method("turn/end")), "notable: The method `turn/end` is new."],
  [(d) => delete d.Turn.properties.status, "breaking: The field `Turn.status` is gone."],
  [
    (d) => {
      d.v2.TextReply = d.AskResponse;
      d.v2.AskResponse = { anyOf: [ref("TextReply"), { properties: { error: {} }, required: ["error"] }] };
    },
    "cosmetic: The field `AskResponse.error` is new.",
  ],
  [
    (d) =>
      Object.assign(d.AskResponse, { properties: { ...d.AskResponse.properties, id: {} }, required: ["text", "id"] }),
    "breaking: The field `AskResponse.id` is now required of a client.",
  ],
  [(d) => d.Status.enum.pop(), "breaking: The enum value `Status = done` is gone."],
  [(d) => d.Status.enum.push("paused"), "notable: The enum value `Status = paused` is new."],
  [(d) => d.Params.required.push("text"), "breaking: The field `Params.text` is now required of a client."],
  [(d) => d.Turn.required.pop(), "breaking: The field `Turn.id` is no longer always given."],
  [(d) => Object.assign(d.Turn.properties, { at: { type: "integer" } }), "cosmetic: The field `Turn.at` is new."],
  [
    (d) => Object.assign(d.Turn.properties.id, { type: ["string", "null"] }),
    "breaking: The field `Turn.id` is of another type. `Turn.id`: from `string` to `null|string`",
  ],
  [
    (d) => Object.assign(d.Params.properties.text, { type: ["string", "null"] }),
    "cosmetic: The field `Params.text` is of another, compatible type. `Params.text`: from `string` to `null|string`",
  ],
  [
    (d) =>
      Object.assign(d.Params, {
        anyOf: ["url", "fileId"].map((key) => ({ properties: { [key]: { type: "string" } }, required: [key] })),
      }),
    "cosmetic: The fields `Params.fileId` and `Params.url` are new.",
  ],
  [
    (d) =>
      Object.assign(d.Params, {
        anyOf: [1, 2].map(() => ({ properties: { url: { type: "string" } }, required: ["url"] })),
      }),
    "breaking: The field `Params.url` is now required of a client.",
  ],
])("grades a change: %#", (edit, expected) => {
  expect(changesAfter(edit)).toEqual([expected]);
});

test.each([
  (d) => d.ClientRequest.oneOf.reverse(),
  (d) => Object.assign(d.Turn, { description: "Reworded." }),
  (d) => d.Turn.required.push("status"),
])("order, wording and a stronger promise are no change: %#", (edit) => {
  expect(changesAfter(edit)).toEqual([]);
});
