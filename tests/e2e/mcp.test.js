import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import { after, before, describe, test } from "node:test";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { FOXHAND, descendants, isRunning, newUser, refOf, startFoxhand, startSite, until } from "../support/index.js";

test("the handshake, the tool list and the prompt start nothing", async (t) => {
  const foxhand = await newUser(t);
  const { sdk, pid } = await foxhand.connect();
  const { tools } = await sdk.listTools();
  assert.equal(sdk.getServerVersion().name, "foxhand");
  assert.deepEqual(tools, JSON.parse((await foxhand.run(["tools", "--json"])).stdout));
  assert.deepEqual(
    (await sdk.listPrompts()).prompts.map((prompt) => prompt.name),
    ["firefox"],
  );
  assert.match(sdk.getInstructions(), /browse_goal/);
  assert.equal((await sdk.getPrompt({ name: "firefox" })).messages[0].content.text, sdk.getInstructions());
  assert.deepEqual(descendants(pid), []);
  assert.deepEqual(await readdir(foxhand.home), []);
});

test("--tools core neither lists nor runs the last five", async (t) => {
  const foxhand = await newUser(t);
  const [all, core] = await Promise.all([foxhand.connect(), foxhand.connect({ args: ["--tools", "core"] })]);
  assert.deepEqual((await core.sdk.listTools()).tools, (await all.sdk.listTools()).tools.slice(0, -5));
  assert.match(
    await core.fails("browser_evaluate", { script: "1" }, "bad_argument"),
    /no tool named "browser_evaluate"/,
  );
});

test("a client on the revision of 2026-07-28 lists the tools and calls one", async (t) => {
  const foxhand = await startFoxhand();
  const client = new Client(
    { name: "newest", version: "1.0.0" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  );
  t.after(() => client.close().then(foxhand.close));
  await client.connect(new StdioClientTransport({ command: FOXHAND, args: ["mcp"], env: foxhand.env }));
  assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
  assert.equal((await client.listTools()).tools[0].name, "browse_goal");
  assert.equal((await client.listPrompts()).prompts[0].name, "firefox");
  const { content } = await client.callTool({ name: "browser_status", arguments: {} });
  assert.equal(JSON.parse(content[0].text).extensionConnected, false);
  assert.deepEqual((await foxhand.status()).clients, [{ name: "newest" }]);
});

test("the server ends quietly when its input does", async (t) => {
  assert.deepEqual(await (await newUser(t)).run(["mcp"]), { code: 0, stdout: "", stderr: "" });
});

test("eight clients that start at once get one bridge, which outlives them", async (t) => {
  const foxhand = await newUser(t);
  const clients = await Promise.all(Array.from({ length: 8 }, () => foxhand.connect()));
  await Promise.all(clients.map((client) => client.call("browser_status")));
  const { pid, clients: connected } = await foxhand.status();
  assert.equal(connected.length, 8);
  assert.deepEqual(
    clients.flatMap((client) => descendants(client.pid)),
    [pid],
  );
  await Promise.all(clients.map((client) => client.close()));
  await until(async () => (await foxhand.status()).clients.length === 0);
  assert.ok(isRunning(pid));
});

test("off means off, until the user switches it on", async (t) => {
  const foxhand = await newUser(t);
  const client = await foxhand.connect();
  await client.call("browser_status");
  const { pid } = await foxhand.status();
  await foxhand.succeeds(["bridge", "stop"]);
  await until(() => !isRunning(pid));
  assert.match(await client.fails("browser_status", {}, "switched_off"), /foxhand bridge start/);
  assert.equal((await foxhand.status()).bridge, "off");
  await foxhand.succeeds(["bridge", "start"]);
  await client.call("browser_status");
});

test("one client's key does not stick to the bridge that it started", async (t) => {
  const foxhand = await newUser(t);
  const [keyed, other] = await Promise.all([foxhand.connect({ env: { TYPESAFE_API_KEY: "mine" } }), foxhand.connect()]);
  assert.equal((await keyed.json("browser_status")).decider, "jev");
  assert.equal((await other.json("browser_status")).decider, "builtin");
});

describe("with Firefox", () => {
  let foxhand, site;
  before(async () => {
    foxhand = await startFoxhand();
    site = await startSite({
      "/": `<title>Start</title><a href="/guides">Guides</a> <a href="/prices">Prices</a>`,
      "/guides": `<title>Guides</title><a href="/knots">Tying knots</a> <a href="/fires">Lighting fires</a>`,
      "/knots": `<title>Tying knots</title><h1>Tying knots</h1>`,
    });
  });
  after(() => Promise.all([foxhand.close(), site.close()]));

  test("two clients browse at once without disturbing each other", async () => {
    const visit = async (name) => {
      const client = await foxhand.connect({ name });
      const form = `<input aria-label="Note"><button onclick="out.append(document.querySelector('input').value)">Add</button><p id="out"></p>`;
      const page = await client.open(site.page(`<h1>${name}</h1>${form}`));
      for (const round of [1, 2, 3]) {
        await client.call("browser_act", { action: "type", ref: refOf(page, "Note"), text: `${name}${round};` });
        await client.call("browser_act", { action: "click", ref: refOf(page, "Add") });
      }
      return client;
    };
    const [first, second] = await Promise.all([visit("first"), visit("second")]);
    assert.match(await first.call("browser_read"), /^first1;first2;first3;$/m);
    await first.call("browser_close");
    assert.match(await second.call("browser_read"), /^second1;second2;second3;$/m);
  });

  test("a goal's steps arrive as progress", async () => {
    const client = await foxhand.connect();
    // Read off the wire, since the SDK drops progress that arrives together with the result.
    const progress = [];
    const deliver = client.sdk.transport.onmessage;
    client.sdk.transport.onmessage = (message) => {
      if (message.method === "notifications/progress") progress.push([message.params.progress, message.params.message]);
      deliver(message);
    };
    const result = await client.json(
      "browse_goal",
      { goal: "tying knots", url: site.url(), via: ["Guides"] },
      { onprogress() {} },
    );
    assert.equal(result.status, "done");
    assert.deepEqual(progress, [
      [1, 'click link "Guides"'],
      [2, 'click link "Tying knots"'],
    ]);
  });

  for (const victim of ["the bridge", "the bridge, with Firefox frozen", "both the bridge and the supervisor"]) {
    test(`no Firefox is left after a kill of ${victim}`, async () => {
      await (await foxhand.connect()).open(site.url());
      const { pid, browsers } = await foxhand.status();
      const tree = descendants(pid);
      assert.ok(tree.includes(browsers[0].pid));
      if (victim.endsWith("frozen")) process.kill(browsers[0].pid, "SIGSTOP");
      if (victim.startsWith("both")) process.kill(tree[tree.indexOf(browsers[0].pid) - 1], "SIGKILL");
      process.kill(pid, "SIGKILL");
      await until(() => !tree.some(isRunning), "Firefox's processes to end");
    });
  }
});
