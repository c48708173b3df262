import assert from "node:assert/strict";
import { test } from "node:test";

import { useEverydayFirefox } from "../support/everyday-user.js";
import { until } from "../support/index.js";

const user = useEverydayFirefox({
  routes: { "/untouched": "", "/recorded": "" },
  allowed: ["diary.test", "shop.test", "widget.test"],
  // Tells whether the recorder stands in front of the console.
  ownPage: `<h1>Diary</h1><script>
    console.log("before Claude came");
    const original = console.log;
    setInterval(() => fetch(console.log === original ? "/untouched" : "/recorded"), 100);
  </script>`,
});

async function ownTabIs(state) {
  const { site } = user;
  site.requests.length = 0;
  await until(() => site.hits(`/${state}`) > 0, `the user's tab to be ${state}`);
}

test("the client's tab is recorded from the first script on, frames included, and the user's is left alone", async () => {
  const { client, site } = user;
  const widget = site.page(`<script>console.warn("from the widget")</script>`, "widget.test");
  await client.open(
    site.page(
      `<script>console.log("very first")</script><button onclick="missing()">Go</button><iframe src="${widget}"></iframe>`,
      "shop.test",
    ),
  );
  await until(async () => /log: very first.*\nwarn: from the widget/.test(await client.call("browser_console")));
  assert.match(await client.click("Go"), /Uncaught error: "ReferenceError: missing/);
  await ownTabIs("untouched");
});

test("scripts, storage and emulation are refused, with the way to the dedicated profile", async () => {
  const { client } = user;
  const calls = {
    browser_evaluate: { script: "fetch('/ran')" },
    browser_storage: { area: "cookies" },
    browser_emulate: { width: 400 },
  };
  for (const [tool, args] of Object.entries(calls)) {
    assert.match(await client.fails(tool, args, "not_allowed"), /browser_launch \{"profile": "dedicated"\}/);
  }
});

test("the user's tab is recorded only while a client works in it", async () => {
  const { client } = user;
  const { tabId } = (await client.json("browser_status")).tabs.find(({ title }) => title === "My own tab");
  assert.match(
    await client.call("browser_console", { tabId }),
    /^The console is empty\.\nRecording began after this page did/,
  );
  await ownTabIs("recorded");
  await client.close();
  await ownTabIs("untouched");
});
