// Each mistake gets an error that names the cause and the next step, and the next call works.

import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { startJev } from "../doubles/jev.js";
import { freePort, newUser, refOf, startFoxhand, startSite } from "../support/index.js";

let foxhand, jev, site, squatter;

// The port is taken from the start, so everything here also shows that the dedicated profile does not mind.
before(async () => {
  [jev, site, squatter] = await Promise.all([
    startJev(),
    startSite({ "/": `<a href="/a">Pricing</a> <a href="/b">Help</a>` }),
    startSite(),
  ]);
  foxhand = await startFoxhand({ env: { JEV_BRIDGE_PORT: String(squatter.port) } });
});
after(() => Promise.all([foxhand, jev, site, squatter].map((part) => part.close())));

describe("on the command line", () => {
  for (const [args, message, env] of [
    [["call", "browser_navigate", "{url: 1}"], /not JSON.*single quotes/],
    [["call", "browser_navigat"], /no tool named "browser_navigat".*browser_navigate/],
    [["mcp", "--viewport", "big"], /WIDTHxHEIGHT/],
    [["mcp", "--pref", "alone"], /NAME=VALUE/],
    [["mcp"], /FIREFOX_HEADLESS is "maybe".*true or false/, { FIREFOX_HEADLESS: "maybe" }],
    [["firefox", "start", "--profile", "../up"], /cannot name a dedicated profile/],
    [["extension", "install", "gone.xpi"], /Could not read gone\.xpi/],
  ]) {
    test(args.join(" "), async () => {
      const { code, stderr } = await foxhand.run(args, { env });
      assert.notEqual(code, 0);
      assert.match(stderr, message);
    });
  }

  test("a bridge that cannot start says why", async (t) => {
    const other = await newUser(t, { env: { JEV_BRIDGE_PORT: "eighty" } });
    const { stderr } = await other.run(["call", "browser_launch"]);
    assert.match(stderr, /JEV_BRIDGE_PORT is "eighty"/);
  });
});

describe("Firefox", () => {
  const launchWith = async (path) =>
    (await foxhand.connect({ args: ["--firefox-path", path] })).fails("browser_launch", {}, "no_browser");

  async function program(name, script) {
    await writeFile(join(foxhand.cwd, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return name;
  }

  test("is not there", async () => {
    assert.match(await launchWith("~/gone/firefox"), /no Firefox at .*gone.*Install Firefox 142/);
  });

  test("is too old", async () => {
    assert.match(
      await launchWith(await program("old", "echo Mozilla Firefox 128.5.0esr")),
      /128\.5\.0esr .* too old.*142 or later/,
    );
  });

  test("is another program", async () => {
    assert.match(await launchWith(await program("editor", "echo Editor 300.1")), /does not run as Firefox/);
  });

  test("dies as it starts", async () => {
    const script = `[ "$1" = --version ] && echo Mozilla Firefox 150.0 && exit\necho libgtk is missing >&2; exit 1`;
    assert.match(await launchWith(await program("broken", script)), /libgtk is missing/);
  });
});

describe("with Firefox running", () => {
  let client, profile;
  before(async () => {
    profile = join(foxhand.cwd, "profile");
    await mkdir(profile);
    client = await foxhand.connect({ args: ["--profile-path", profile] });
    await client.open(site.url());
  });

  test("status says that another program holds the port", async () => {
    const { port, portTaken } = await foxhand.status();
    assert.equal(portTaken, squatter.port);
    assert.notEqual(port, squatter.port);
    assert.match((await foxhand.run(["status"])).stdout, new RegExp(`another program holds ${squatter.port}`));
  });

  test("a profile that another Firefox has open", async (t) => {
    const other = await newUser(t);
    const text = await (
      await other.connect({ args: ["--profile-path", profile] })
    ).fails("browser_launch", {}, "no_browser");
    assert.match(text, /another Firefox.*--profile/is);
    await client.call("browser_snapshot");
  });

  test("an unreachable URL", async () => {
    const port = await freePort();
    assert.match(
      await client.fails("browser_navigate", { url: `http://127.0.0.1:${port}/` }, "navigation_failed"),
      new RegExp(`${port}.*refused`),
    );
    await client.open(site.url());
  });

  test("a ref that is gone", async () => {
    const ref = refOf(await client.open(site.page(`<button onclick="this.remove()">Once</button>`)), "Once");
    await client.call("browser_act", { action: "click", ref });
    assert.match(
      await client.fails("browser_act", { action: "click", ref }, "stale_ref"),
      /no longer on the page.*snapshot/,
    );
  });

  test("a mistyped argument", async () => {
    assert.match(await client.fails("browser_navigate", { uri: site.url() }, "bad_argument"), /uri.*url/);
    assert.match(await client.fails("browser_snapshot", { limit: "many" }, "bad_argument"), /limit/);
    assert.match(await client.fails("browser_act", { action: "clik", ref: "e1" }, "bad_argument"), /action.*click/);
  });

  test("an argument too large to send", async () => {
    await client.fails("browser_act", { action: "type", ref: "e1", text: "a".repeat(9_000_000) }, "too_large");
    await client.call("browser_snapshot");
  });

  for (const [fault, env, message] of [
    ["a wrong key", { TYPESAFE_API_KEY: "sk-mistaken" }, /decider_failed: .*key/],
    ["no credit", {}, /decider_failed: .*credit/],
  ]) {
    test(fault, async () => {
      if (fault === "no credit") jev.fail("noCredit");
      const keyed = await foxhand.connect({ args: ["--profile-path", profile], env: { ...jev.env, ...env } });
      const { text } = await keyed.attempt("browse_goal", { goal: "see the prices", url: site.url() });
      assert.match(text, message);
      assert.ok(!text.includes("sk-mistaken"));
    });
  }
});
