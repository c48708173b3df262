// Prints the manifest of the Claude Desktop bundle. Usage: node mcpb-manifest.js FOXHAND PLATFORM

import { execFileSync } from "node:child_process";
import { basename } from "node:path";

const [binary, platform] = process.argv.slice(2);
const ask = (...args) => execFileSync(binary, args, { encoding: "utf8" });
const entry = `server/${basename(binary)}`;
const program = `\${__dirname}/${entry}`;
// Claude Desktop may unpack the program without its execute bit.
const start =
  platform === "win32"
    ? { command: program, args: ["mcp"] }
    : { command: "/bin/sh", args: ["-c", 'chmod u+x "$0"; exec "$0" mcp', program] };

const manifest = {
  manifest_version: "0.3",
  name: "foxhand",
  display_name: "Foxhand",
  version: ask("--version").trim().split(" ").at(-1),
  description: "Lets Claude drive Firefox.",
  long_description: "Claude reads pages and acts on them in a Firefox profile of its own. Needs Firefox 142 or later.",
  author: { name: "Foxhand contributors" },
  license: "MIT",
  icon: "icon.png",
  server: {
    type: "binary",
    entry_point: entry,
    mcp_config: { ...start, env: { TYPESAFE_API_KEY: "${user_config.typesafe_key}" } },
  },
  user_config: {
    typesafe_key: {
      type: "string",
      title: "TypeSafe key",
      description:
        "Optional. With it, Jev picks the elements and is sent page text; without it, a built-in decider does.",
      sensitive: true,
      required: false,
      default: "",
    },
  },
  tools: JSON.parse(ask("tools", "--json")).map(({ name, description }) => ({ name, description })),
  compatibility: { platforms: [platform] },
};

console.log(JSON.stringify(manifest, null, 2));
