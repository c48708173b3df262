import assert from "node:assert/strict";
import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { startJev } from "../doubles/jev.js";
import { isRunning, newUser, refOf, startFoxhand, startSite, until } from "../support/index.js";

test("status starts nothing, and follows the bridge through start and stop", async (t) => {
  const foxhand = await newUser(t);
  assert.match(await foxhand.succeeds(["status"]), /Bridge +stopped/);
  assert.equal((await foxhand.status()).pid, null);
  await foxhand.succeeds(["bridge", "start"]);
  const { bridge, port, decider, pid } = await foxhand.status();
  assert.deepEqual({ bridge, port, decider }, { bridge: "running", port: foxhand.port, decider: "builtin" });
  assert.match(await foxhand.succeeds(["bridge", "start"]), new RegExp(`process ${pid}\\.`));
  for (const path of ["", "state", "state/bridge.sock"])
    assert.equal((await stat(join(foxhand.home, path))).mode & 0o077, 0, path);
  await foxhand.succeeds(["bridge", "stop"]);
  assert.match(await foxhand.succeeds(["status"]), /Bridge +off/);
});

test("bridge run stays in the foreground, alone, until it is interrupted", async (t) => {
  const foxhand = await newUser(t);
  await foxhand.succeeds(["bridge", "stop"]);
  const bridge = foxhand.start(["bridge", "run"]);
  await until(async () => (await foxhand.status()).pid === bridge.pid);
  assert.match((await foxhand.run(["bridge", "run"])).stderr, /already/);
  bridge.kill("SIGINT");
  assert.equal((await bridge.ended).code, 0);
  assert.equal((await foxhand.status()).bridge, "stopped");
});

test("bridge stop ends a frozen bridge", async (t) => {
  const foxhand = await newUser(t);
  await foxhand.succeeds(["bridge", "start"]);
  const { pid } = await foxhand.status();
  process.kill(pid, "SIGSTOP");
  await foxhand.succeeds(["bridge", "stop"]);
  assert.ok(!isRunning(pid));
});

test("a home with a very long path works", async (t) => {
  const foxhand = await newUser(t);
  foxhand.env.FOXHAND_HOME = join(foxhand.home, "long ü ".repeat(25).trim());
  assert.equal(JSON.parse(await foxhand.succeeds(["call", "browser_status"])).profile, "dedicated");
});

test("sites are kept by registrable domain, and the user's comments stay", async (t) => {
  const foxhand = await newUser(t, { settings: "# Mine\nhistory_days = 7 # a week\n" });
  assert.equal(
    await foxhand.succeeds(["sites", "allow", "https://mail.example.co.uk/inbox"]),
    "example.co.uk is allowed.\n",
  );
  await foxhand.succeeds(["sites", "block", "Bank.com"]);
  await foxhand.succeeds(["sites", "private", "clinic.org"]);
  await foxhand.succeeds(["sites", "forget", "www.bank.com"]);
  assert.match(await foxhand.succeeds(["sites", "list"]), /^private +clinic\.org\nallow +example\.co\.uk\nIn the/);
  assert.match(await readFile(join(foxhand.home, "settings.toml"), "utf8"), /^# Mine\nhistory_days = 7 # a week\n/);
  assert.match((await foxhand.run(["sites", "allow", "two words"])).stderr, /^bad_argument: "two words" is not a site/);
});

test("completions know the commands", async (t) => {
  const foxhand = await newUser(t);
  for (const shell of ["bash", "zsh", "fish", "powershell"])
    assert.match(await foxhand.succeeds(["completions", shell]), /accept-insecure-certs/);
});

test("doctor names the first broken link, and skips what rests on it", async (t) => {
  const foxhand = await newUser(t, { env: { FIREFOX_PATH: "~/gone/firefox" } });
  const { code, stdout } = await foxhand.run(["doctor"]);
  assert.equal(code, 1);
  assert.match(stdout, /^skipped +Page load/m);
  assert.match(stdout, /Mend this first: Firefox\. Install Firefox 142/);
  assert.ok(!stdout.includes(foxhand.userHome));
});

describe("with Firefox", () => {
  let foxhand, site;
  before(async () => {
    foxhand = await startFoxhand();
    site = await startSite({
      "/": `<title>Start</title><a href="/guides">Guides</a> <a href="/account">Account</a>`,
      "/guides": `<title>Guides</title><a href="/knots">Tying knots</a> <a href="/fires">Lighting fires</a>`,
      "/knots": `<title>Tying knots \u001b[2J</title><h1>Tying knots</h1><p>Over and under \u001b]0;title\u0007.`,
      "/account": `<title>Account</title><button>Delete account</button>`,
    });
  });
  after(() => Promise.all([foxhand.close(), site.close()]));

  const call = (tool, args) => foxhand.succeeds(["call", tool, JSON.stringify(args)]);

  test("firefox start connects the dedicated profile", async () => {
    await foxhand.succeeds(["firefox", "start"]);
    assert.match(await foxhand.succeeds(["status"]), /Firefox +dedicated \(connected, \d+\.[\w.]+, headless\)/);
  });

  test("successive calls share a tab and its refs, and a failure exits 1", async () => {
    const page = await call("browser_navigate", { url: site.url() });
    assert.match(await call("browser_act", { action: "click", ref: refOf(page, "Guides") }), /Lighting fires/);
    const { code, stdout, stderr } = await foxhand.run([
      "call",
      "browser_act",
      '{"action": "click", "label": "Nothing"}',
    ]);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /^not_found: /);
  });

  test("goal and log --follow show each step, and a page cannot steer the terminal", async () => {
    const log = foxhand.start(["log", "--follow"], { env: { CLICOLOR_FORCE: "1" } });
    const { code, stdout } = await foxhand.run(["goal", "tying knots", "--url", site.url(), "--via", "Guides"], {
      env: { CLICOLOR_FORCE: "1" },
    });
    assert.equal(code, 0);
    const steps = /link "Guides".*\n.*link "Tying knots".*\n.*done/i;
    assert.match(stdout, steps);
    await until(() => steps.test(log.output.stdout), "the run in the followed log");
    for (const text of [stdout, log.output.stdout]) assert.ok(!text.includes("\u001b[2J") && !text.includes("\u0007"));
  });

  test("goal exits 0 only when it is done, and the log says why", async () => {
    const { code, stdout } = await foxhand.run(["goal", "delete account", "--url", site.url("/account"), "--json"]);
    assert.deepEqual([code, JSON.parse(stdout).status], [1, "need_decision"]);
    const { outcome, summary } = JSON.parse(await foxhand.succeeds(["log", "--json", "--limit", "1"]));
    assert.deepEqual([outcome, summary], ["need_decision", "delete account"]);
    assert.match((await foxhand.run(["goal", "anything", "--max-steps", "99"])).stderr, /^bad_argument: .*maxSteps/);
  });

  test("the demo stops at Pay, and leaves a running Firefox as it was", async () => {
    const { browsers } = await foxhand.status();
    assert.match(
      await foxhand.succeeds(["demo"]),
      /link "Brass compass"[^]*searchbox[^]*fill "Name"[^]*Stopped before .*"Pay"[^]*went as meant/,
    );
    assert.deepEqual((await foxhand.status()).browsers, browsers);
  });

  test("doctor checks the key and loads a page, and no key reaches its report or a log", async (t) => {
    const jev = await startJev({ key: "sk-not-for-printing" });
    t.after(jev.close);
    const { code, stdout } = await foxhand.run(["doctor", "--json"], { env: { ...jev.env, FOXHAND_LOG: "trace" } });
    const verdicts = Object.fromEntries(JSON.parse(stdout).checks.map(({ name, verdict }) => [name, verdict]));
    assert.deepEqual([code, verdicts.Decider, verdicts["Page load"], verdicts.Keychain], [0, "ok", "ok", "warning"]);
    assert.ok(jev.requests.length > 0);
    const logs = await Promise.all(
      (await readdir(join(foxhand.home, "logs"))).map((name) => readFile(join(foxhand.home, "logs", name), "utf8")),
    );
    assert.ok(logs.length > 0);
    for (const text of [stdout, ...logs]) assert.ok(!text.includes("sk-not-for-printing"));
  });

  test("settings that do not parse stop the calls, and are left alone", async () => {
    const file = join(foxhand.home, "settings.toml");
    await writeFile(file, '[sites]\n"example.com" = block\n');
    for (const args of [
      ["call", "browser_navigate", JSON.stringify({ url: site.url() })],
      ["sites", "allow", "a.org"],
    ]) {
      assert.match((await foxhand.run(args)).stderr, /^bad_settings: .*settings\.toml, line 2: /);
    }
    assert.equal(await readFile(file, "utf8"), '[sites]\n"example.com" = block\n');
    await writeFile(file, "");
    await call("browser_navigate", { url: site.url() });
  });

  test("firefox stop closes it, and the log is read with the bridge off", async () => {
    const { pid } = (await foxhand.status()).browsers[0];
    await foxhand.succeeds(["firefox", "stop"]);
    assert.ok(!isRunning(pid));
    await foxhand.succeeds(["bridge", "stop"]);
    assert.match(await foxhand.succeeds(["log", "--search", "KNOTS"]), /terminal tying knots\n +1 click link "Guides"/);
  });
});
