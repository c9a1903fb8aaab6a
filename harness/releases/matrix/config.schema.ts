import Type, { type Static } from "typebox";
import { closed, Texts } from "../../scenario/query.schema.js";

const list = (description: string) => Type.Optional(Type.Array(Type.String(), { description, minItems: 1 }));

export const Block = Type.Object(
  {
    versions: Type.Record(Type.String(), Texts, {
      description:
        "By agent: exact versions, npm tags such as `latest`, `recorded`, or ranges such as `0.159.0..0.160.0`.",
      minProperties: 1,
    }),
    terminals: list("Each an id, or `id=PATH` for a particular program. By default tmux if present, else pty."),
    sizes: list("By default 91x29."),
    scenarios: list("Ids, globs, files, `core` or `survey`. By default all."),
  },
  { ...closed, description: "Every combination of these is run." },
);
export type Block = Static<typeof Block>;

export const MatrixConfig = Type.Union([Block, Type.Array(Block, { minItems: 1 })]);
