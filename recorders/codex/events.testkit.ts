const rpc =
  (direction: string) =>
  (message: object, more: object = {}) => ({
    t: 0,
    type: "rpc",
    peer: "tui",
    connection: 1,
    direction,
    message,
    ...more,
  });

export const toServer = rpc("to-server");
export const fromServer = rpc("from-server");

export const row = (type: string, payload: object, file = "rollout.jsonl") => ({
  t: 0,
  type: "transcript",
  file,
  record: { type, payload },
});

export const threadStarted = (id: string, ephemeral = false, more: object = {}) => [
  toServer({ id: `start-${id}`, method: "thread/start", params: { ephemeral } }, more),
  fromServer({ id: `start-${id}`, result: { thread: { id, ephemeral, status: { type: "idle" } } } }, more),
];

/** A message of the model's history, with the labels that newer releases give its parts. */
export const modelMessage = (role: string, texts: string[], labels?: string[]) => ({
  type: "message",
  role,
  content: texts.map((text) => ({ type: "input_text", text })),
  ...(labels && { internal_chat_message_metadata_passthrough: { content_item_kinds: labels } }),
});
