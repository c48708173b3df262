/** What well-known clients call themselves in the MCP handshake. */
const NAMES = new Map([
  ["claude-ai", "Claude Desktop"],
  ["claude-code", "Claude Code"],
  ["cursor-vscode", "Cursor"],
  ["Visual Studio Code", "VS Code"],
  ["codex-mcp-client", "Codex"],
]);

/** @param {string} reported */
export function clientName(reported) {
  return NAMES.get(reported) ?? reported;
}
