/** The keys and enumerated values of settings.json, from the JSON Schema that the release gives its model. */
import { at, fieldsOf, listAt, parseOrKeep } from "../../../profiles/json.js";
import type { Finding } from "../../around/finding.js";
import { leaves } from "../../around/leaves.js";
import { type Lab, startOneTurn } from "../../around/trial.js";
import { CompatError } from "../../error.js";

/** Keys are listed to this depth, as in `permissions.defaultMode`. */
const DEPTH = 2;

const choicesOf = (schema: unknown) => [schema, ...listAt(schema, "anyOf")];

function* keysIn(schema: unknown, above: string[] = []): Generator<[key: string, values: string[]]> {
  for (const choice of above.length < DEPTH ? choicesOf(schema) : []) {
    for (const [key, inner] of Object.entries(fieldsOf(at(choice, "properties")))) {
      const values = choicesOf(inner).flatMap((each) => [...listAt(each, "enum"), at(each, "const") ?? []].flat());
      yield [[...above, key].join("."), values.map(String)];
      yield* keysIn(inner, [...above, key]);
    }
  }
}

/** The built-in skill `/update-config` puts the schema in its prompt. Only names are taken from it. */
export async function settingKeys(lab: Lab): Promise<Map<string, string[]>> {
  const trial = await lab.trial();
  await startOneTurn(lab, trial, "/update-config").exit;
  const texts = trial.requests.flatMap(({ body }) => [...leaves(at(body, "messages"))].map(([, text]) => String(text)));
  const blocks = texts.flatMap((text) => [...text.matchAll(/^```json\n(.*?)^```$/gms)].map(([, json = ""]) => json));
  const schema = blocks.map(parseOrKeep).find((each) => at(each, "properties", "permissions"));
  if (!schema) throw new CompatError("check", "The prompt of /update-config holds no schema of the settings.");
  return new Map(keysIn(schema));
}

export async function sweepSettingKeys(lab: Lab): Promise<Finding[]> {
  return [...(await settingKeys(lab))].flatMap(([name, values]) =>
    [undefined, ...values].map((value): Finding => ({ what: "setting-key", name, value })),
  );
}
