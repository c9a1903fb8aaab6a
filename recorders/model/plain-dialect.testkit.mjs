/** A dialect whose requests are their own summaries and whose replies are plain text. */
export const plainDialect = {
  summarise({ path, body }) {
    if (path === "/unreadable") throw new Error("no such API");
    return { purpose: body ? "turn" : "other", path, tools: [], prompts: [], results: [], fresh: [], ...body };
  },
  answerSide: (_request, summary, response) => response.end(`side:${summary.purpose}`),
  reply: (_request, response) => ({
    open: () => response.flushHeaders(),
    text: (delta) => response.write(delta),
    finish: () => response.end("."),
    call: ({ id, tool }) => response.end(`<${tool} ${id}>`),
    fail: (message) => response.end(`!${message}`),
  }),
  toolCall(step, id) {
    if (!step.run) throw new Error("no such tool");
    return { id, tool: "shell", input: step.run };
  },
};
