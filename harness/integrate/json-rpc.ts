// The serving side of JSON-RPC 2.0, with one message on each line. The control socket and our own adapter use it.
import { createJSONRPCErrorResponse, type JSONRPCError, JSONRPCErrorCode, JSONRPCServer } from "json-rpc-2.0";
import { isFields } from "../../profiles/json.js";

/**
 * Gives a function that answers one line. It resolves to the line to send back, or to "" for a notification or a blank
 * line. `describe` turns what a method throws into the reply's error.
 */
export function lineAnswerer(
  methods: Record<string, (params: unknown) => unknown>,
  describe: (error: unknown) => JSONRPCError,
): (line: string) => Promise<string> {
  const server = new JSONRPCServer({ errorListener: () => {} });
  for (const [name, method] of Object.entries(methods)) server.addMethod(name, async (params) => method(params));
  server.mapErrorToJSONRPCErrorResponse = (id, error) => ({ jsonrpc: "2.0", id, error: describe(error) });
  server.handleMethodNotFound = async ({ id, method }) => {
    const message = `There is no method "${method}" here. Use one of: ${Object.keys(methods).join(", ")}.`;
    return id === undefined ? null : createJSONRPCErrorResponse(id, JSONRPCErrorCode.MethodNotFound, message);
  };

  async function answer(text: string) {
    const refuse = (code: number) => createJSONRPCErrorResponse(null, code, "Send one JSON-RPC request on each line.");
    let request: unknown;
    try {
      request = JSON.parse(text);
    } catch {
      return refuse(JSONRPCErrorCode.ParseError);
    }
    if (!isFields(request) || typeof request.method !== "string") return refuse(JSONRPCErrorCode.InvalidRequest);
    // Someone who types a request by hand may leave out `jsonrpc`.
    return server.receive({ jsonrpc: "2.0", ...request, method: request.method });
  }

  return async (line) => {
    const reply = line.trim() && (await answer(line.trim()));
    return reply ? `${JSON.stringify(reply)}\n` : "";
  };
}
