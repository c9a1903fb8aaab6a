import type { Fields } from "./json.js";

const ACTS = /^(turn\/|review\/start$|thread\/(queue\/(?!list)|inject_items$|shellCommand$))/;

/** A client's request that starts, steers, queues or ends a turn, or its reply to a question or an approval. */
export const isInput = (message: Fields): boolean =>
  typeof message.method === "string" ? ACTS.test(message.method) : "result" in message;
