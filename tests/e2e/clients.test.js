// The real Claude Code and Codex, after `foxhand register`, with a script in the model's place.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";

import { startAnthropic, startOpenAi } from "../doubles/models.js";
import { TARGET } from "../support/foxhand.js";
import { has, lacks, startFoxhand, startSite } from "../support/index.js";
import { confineToLoopback } from "../support/loopback.js";

confineToLoopback();

const CLIENTS = join(TARGET, "clients/node_modules");
let foxhand, site, names, calls;
before(async () => {
  assert.ok(existsSync(CLIENTS), `${CLIENTS} is missing. scripts/test installs it.`);
  foxhand = await startFoxhand();
  site = await startSite({
    "/": "<title>Home</title><a href=/about>About</a> <a href=/pricing>Pricing</a>",
    "/pricing":
      "<title>Pricing</title><h1>Pricing</h1><form method=post action=/quote><label>Seats <input name=seats></label><button>Calculate</button></form>",
    "/quote": "<h1>Your quote</h1>",
    "/long": Array.from({ length: 3000 }, (_, at) => `<p>Line ${at} says "é" and 漢字.</p>`).join(""),
  });
  // A client passes on no launch options, and the running Firefox has the quiet ones.
  await foxhand.succeeds(["bridge", "start"]);
  await foxhand.succeeds(["firefox", "start"]);
  names = JSON.parse(await foxhand.succeeds(["tools", "--json"])).map(({ name }) => name);
  calls = [
    ["browse_goal", { goal: "open Pricing", url: site.url() }],
    [
      "browser_batch",
      {
        steps: [
          { action: "set", label: "Seats", text: "12" },
          { action: "click", label: "Calculate", expect: "Your quote" },
        ],
      },
    ],
    ["browser_screenshot", {}],
    ["browser_read", { urls: [site.url("/long")], maxChars: 100_000 }],
  ];
});
after(() => Promise.all([foxhand.close(), site.close()]));

async function run(command, args, env) {
  const running = promisify(execFile)(command, args, {
    cwd: foxhand.cwd,
    env: { PATH: process.env.PATH, HOME: foxhand.userHome, ...env },
  });
  running.child.stdin.end();
  has((await running).stdout, "Finished.");
}

/** What the model was given for each of `calls`, as JSON. */
function checkResults([goal, plan, picture, long]) {
  has(goal, /status\W+done/, "/pricing");
  has(plan, "Your quote");
  assert.equal(site.requests.findLast(({ method }) => method === "POST").body, "seats=12");
  has(picture, /image\/png.*iVBORw0KGgo/);
  const lines = [...long.matchAll(/Line (\d+) says/g)].map(([, number]) => Number(number));
  assert.ok(lines.length > 500 && lines.every((number, at) => number === at), "The long reply arrives whole");
  lacks(long, "truncated", "[cut here");
  site.requests.length = 0;
}

test("Claude Code lists the tools, runs a goal and a plan, and gets a screenshot", async (t) => {
  await foxhand.succeeds(["register", "claude-code"]);
  const full = (name) => `mcp__foxhand__${name}`;
  const model = await startAnthropic([
    ["ToolSearch", { query: `select:${calls.map(([name]) => full(name))}` }],
    ...calls.map(([name, input]) => [full(name), input]),
  ]);
  t.after(model.close);
  const program = join(CLIENTS, `@anthropic-ai/claude-code-linux-${process.arch}/claude`);
  await run(program, ["-p", "Get a quote", "--allowedTools", "mcp__foxhand"], {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: "made-up",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  });
  has(JSON.stringify(model.requests.at(-1)), ...names.map(full), "do an errand in one browser_batch plan");
  const results = model.requests
    .at(-1)
    .messages.flatMap(({ content }) => content)
    .filter(({ type }) => type === "tool_result");
  checkResults(results.slice(1).map((result) => JSON.stringify(result)));
});

test("Codex lists the tools, runs a goal and a plan, and gets a screenshot", async (t) => {
  const script = ([name, input]) => `// @exec: {"yield_time_ms": 60000}
    const { content } = await tools.mcp__foxhand__${name}(${JSON.stringify(input)});
    for (const part of content) part.type === "image" ? image(part) : text(part.text);`;
  const model = await startOpenAi(["text(ALL_TOOLS.map(({ name }) => name).join())", ...calls.map(script)]);
  t.after(model.close);
  await mkdir(join(foxhand.userHome, ".codex"));
  await writeFile(
    join(foxhand.userHome, ".codex/config.toml"),
    `model_provider = "script"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
model_providers.script = { name = "script", base_url = "${model.url}", env_key = "MADE_UP_KEY", wire_api = "responses" }
`,
  );
  await foxhand.succeeds(["register", "codex"]);
  const approvals = calls.flatMap(([name]) => ["-c", `mcp_servers.foxhand.tools.${name}.approval_mode="approve"`]);
  await run(join(CLIENTS, ".bin/codex"), ["exec", "--skip-git-repo-check", ...approvals, "Get a quote"], {
    MADE_UP_KEY: "made-up",
  });
  const [listing, ...results] = model.requests
    .at(-1)
    .input.filter(({ type }) => type === "custom_tool_call_output")
    .map((result) => JSON.stringify(result));
  has(listing, ...names);
  checkResults(results);
});
