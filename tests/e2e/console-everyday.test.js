import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { attach } from "../support/control.js";
import { startDesktop } from "../support/desktop.js";
import { startWithExtension, switchOnAndPair } from "../support/everyday.js";
import { startFoxhand, startSite, until } from "../support/index.js";

let foxhand, desktop, site, app, client;

before(async () => {
  foxhand = await startFoxhand({ env: { FIREFOX_HEADLESS: undefined } });
  desktop = await startDesktop(foxhand);
  site = await startSite({ "/untouched": "", "/recorded": "" });
  // Tells whether the recorder stands in front of the console.
  const own = `<title>My own tab</title><h1>Diary</h1><script>
    console.log("before Claude came");
    const original = console.log;
    setInterval(() => fetch(console.log === original ? "/untouched" : "/recorded"), 100);
  </script>`;
  const firefox = await startWithExtension(foxhand, desktop, { page: () => site.page(own, "diary.test") });
  for (const host of ["diary.test", "shop.test", "widget.test"]) await foxhand.run(["sites", "allow", host]);
  await foxhand.run(["bridge", "start"]);
  app = await attach(foxhand);
  await switchOnAndPair(firefox, app);
  client = await foxhand.connect();
});
after(async () => {
  app?.close();
  await desktop.close();
  await foxhand.close();
  await site.close();
});

async function ownTabIs(state) {
  site.requests.length = 0;
  await until(() => site.requests.some(({ path }) => path === `/${state}`), `the user's tab to be ${state}`);
}

test("the client's tab is recorded from the first script on, frames included, and the user's is left alone", async () => {
  const widget = site.page(`<script>console.warn("from the widget")</script>`, "widget.test");
  await client.open(site.page(`<script>console.log("very first")</script><button onclick="missing()">Go</button><iframe src="${widget}"></iframe>`, "shop.test"));
  await until(async () => /log: very first.*\nwarn: from the widget/.test(await client.call("browser_console")));
  assert.match(await client.call("browser_act", { action: "click", label: "Go" }), /Uncaught error: "ReferenceError: missing/);
  await ownTabIs("untouched");
});

test("scripts, storage and emulation are refused, with the way to the dedicated profile", async () => {
  const calls = { browser_evaluate: { script: "fetch('/ran')" }, browser_storage: { area: "cookies" }, browser_emulate: { width: 400 } };
  for (const [tool, args] of Object.entries(calls)) {
    assert.match(await client.fails(tool, args, "not_allowed"), /browser_launch \{"profile": "dedicated"\}/);
  }
});

test("the user's tab is recorded only while a client works in it", async () => {
  const { tabId } = (await client.json("browser_status")).tabs.find(({ title }) => title === "My own tab");
  assert.match(await client.call("browser_console", { tabId }), /^The console is empty\.\nRecording began after this page did/);
  await ownTabIs("recorded");
  await client.close();
  await ownTabIs("untouched");
});
