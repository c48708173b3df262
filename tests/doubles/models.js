// Stands in for the model behind Claude Code and Codex: each request is answered with the next move of a script.

import { startSite } from "../support/site.js";

function stream(response, events) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

/** `moves` are `[tool, input]`. `requests` are the bodies that came, in order. */
export async function startAnthropic(moves) {
  const requests = [];
  const site = await startSite({
    "/v1/messages"(request, response) {
      const body = JSON.parse(request.body);
      // Side requests, such as for a title, offer no tools.
      const [name, input] = (body.tools?.length > 0 && moves[requests.push(body) - 1]) || [];
      const usage = { input_tokens: 1, output_tokens: 1 };
      stream(response, [
        {
          type: "message_start",
          message: {
            id: `msg_${site.requests.length}`,
            type: "message",
            role: "assistant",
            model: body.model,
            content: [],
            usage,
          },
        },
        {
          type: "content_block_start",
          index: 0,
          content_block: name
            ? { type: "tool_use", id: `toolu_${requests.length}`, name, input: {} }
            : { type: "text", text: "" },
        },
        {
          type: "content_block_delta",
          index: 0,
          delta: name
            ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
            : { type: "text_delta", text: "Finished." },
        },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: name ? "tool_use" : "end_turn" }, usage },
        { type: "message_stop" },
      ]);
    },
  });
  return { url: site.url(""), requests, close: site.close };
}

/** `scripts` are programs for Codex's `exec` tool, through which it calls all others. */
export async function startOpenAi(scripts) {
  const requests = [];
  const site = await startSite({
    "/v1/responses"(request, response) {
      const input = scripts[requests.push(JSON.parse(request.body)) - 1];
      const id = `resp_${requests.length}`;
      const item = input
        ? { type: "custom_tool_call", call_id: `call_${requests.length}`, name: "exec", input }
        : { type: "message", role: "assistant", id: "msg_1", content: [{ type: "output_text", text: "Finished." }] };
      stream(response, [
        { type: "response.created", response: { id } },
        { type: "response.output_item.done", item },
        { type: "response.completed", response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
      ]);
    },
  });
  return { url: site.url("/v1"), requests, close: site.close };
}
