// `--extension` and `--connect`.

import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { firefoxPath, userPrefs } from "../support/firefox.js";
import { freePort, has, lacks, newUser, startSite, until } from "../support/index.js";
import { startOnOtherMachine } from "../support/other-machine.js";

test("an extension of the user's runs, and its errors are in the console", async (t) => {
  const [foxhand, site] = [await newUser(t), await startSite()];
  t.after(site.close);
  const files = {
    "manifest.json": JSON.stringify({
      manifest_version: 2,
      name: "Mine",
      version: "1",
      background: { scripts: ["back.js"] },
      content_scripts: [{ matches: ["<all_urls>"], js: ["front.js"] }],
    }),
    "back.js": `throw new Error("behind")`,
    "front.js": `document.body.append("Mine was here");\nmissing()`,
  };
  await mkdir(join(foxhand.cwd, "mine"));
  for (const [name, text] of Object.entries(files)) await writeFile(join(foxhand.cwd, "mine", name), text);
  const client = await foxhand.connect({ args: ["--extension", "mine"] });
  await client.open(site.page("<p>Plain</p><script>throw 'of the page'</script>"));
  await client.call("browser_wait", { text: "Mine was here" });
  const log = await until(async () => {
    const reply = await client.call("browser_console", {});
    has(reply, /\[extension\] Error: behind .*back.js:1/, /\[extension\] ReferenceError: missing .*front.js:2/);
    return reply;
  });
  assert.equal(log.match(/^error/gm).length, 3, log);
  await client.call("browser_console", { clear: true });
  lacks(await client.call("browser_console"), "behind");
  await client.call("browser_close");
  has(
    await foxhand.fails(["call", "browser_snapshot", "--extension", "mine/back.js"]),
    "mine/back.js could not be loaded",
  );
});

test("a Firefox that was started elsewhere is driven through a tunnel, let go of, and never ended", async (t) => {
  const [foxhand, site, port] = [await newUser(t), await startSite(), await freePort()];
  t.after(site.close);
  const client = await foxhand.connect({ args: ["--connect", `ws://localhost:${port}`] });
  has(await client.fails("browser_snapshot", {}, "no_browser"), "No Firefox answers");

  const profile = join(foxhand.cwd, "theirs");
  await mkdir(profile);
  await writeFile(join(profile, "user.js"), userPrefs());
  const theirs = site.page("<title>Theirs</title>Private");
  const args = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", port, theirs];
  const firefox = await startOnOtherMachine([firefoxPath(), ...args], {
    folder: foxhand.cwd,
    forward: [port],
    back: [foxhand.port, site.port],
    env: foxhand.env,
  });
  try {
    await until(() => site.requests.length > 0);
    await until(() => client.call("browser_launch"));
    const page = site.page(`<button onclick="this.after('Trusted ' + event.isTrusted)">Go</button>`);
    for (const leave of [() => client.call("browser_close"), () => foxhand.succeeds(["bridge", "stop"])]) {
      await client.open(page);
      has(await client.click("Go"), "Trusted true");
      assert.equal((await client.json("browser_status")).tabs.length, 2);
      await leave();
    }
    await foxhand.succeeds(["bridge", "start"]);
    has(await until(() => client.open(page)), "Go");
    await foxhand.succeeds(["firefox", "stop"]);
    assert.ok(firefox.isRunning());
  } finally {
    await firefox.close();
  }
  has((await foxhand.run(["mcp", "--connect", "ws://elsewhere.test:9222"])).stderr, "through a tunnel");
});
