// An MCP client on the official SDK.

import assert from "node:assert/strict";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { refOf } from "./replies.js";

export async function connectClient({ name, ...server }) {
  const transport = new StdioClientTransport(server);
  const sdk = new Client({ name, version: "1.0.0" });
  await sdk.connect(transport);

  /** `options` are the SDK's: `signal`, `onprogress`, `timeout`. */
  async function attempt(tool, args = {}, options = {}) {
    const { content, isError = false } = await sdk.callTool({ name: tool, arguments: args }, undefined, options);
    const text = content.flatMap((part) => part.text ?? []).join("\n");
    return { text, isError, image: content.find((part) => part.type === "image") };
  }

  /** The text of a call that must succeed. */
  async function call(tool, args, options) {
    const { text, isError } = await attempt(tool, args, options);
    assert.ok(!isError, `${tool} failed: ${text}`);
    return text;
  }

  return {
    sdk,
    pid: transport.pid,
    attempt,
    call,
    /** The text of a call that must fail, with this code if one is given. */
    async fails(tool, args, code) {
      const { text, isError } = await attempt(tool, args);
      assert.ok(isError, `${tool} succeeded: ${text}`);
      if (code) assert.match(text, new RegExp(`^${code}: `));
      return text;
    },
    /** The reply of a tool that answers in JSON, even when its status is `error`. */
    async json(tool, args, options) {
      const { text } = await attempt(tool, args, options);
      assert.match(text, /^\{/);
      return JSON.parse(text);
    },
    open: (url) => call("browser_navigate", { url }),
    click: (label) => call("browser_act", { action: "click", label }),
    ref: async (label, role) => refOf(await call("browser_snapshot", { limit: 1000 }), label, role),
    close: () => sdk.close(),
  };
}
