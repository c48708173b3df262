// The person at a dedicated Firefox's window: they record a routine, and do what Claude asks of them.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { attach } from "../support/control.js";
import { startDesktop } from "../support/desktop.js";
import { startDjango } from "../support/django.js";
import { findFirefoxWindow } from "../support/firefox-window.js";
import { has, lacks, startFoxhand, startSite, until } from "../support/index.js";
import { personAt } from "../support/person.js";

let foxhand, desktop, django, site, client;
before(async () => {
  [site, django] = await Promise.all([startSite(), startDjango()]);
  foxhand = await startFoxhand({
    env: { FIREFOX_HEADLESS: undefined, TYPESAFE_BASE_URL: site.url("/decider"), TYPESAFE_API_KEY: "key" },
  });
  desktop = await startDesktop(foxhand);
  client = await foxhand.connect({ name: "Claude" });
});
after(async () => {
  await Promise.all([foxhand.close(), django.close(), site.close()]);
  await desktop.close();
});

async function record(title, ...args) {
  const recording = foxhand.start(["routine", "record", ...args]);
  const firefox = await findFirefoxWindow(desktop, title);
  await until(async () => (await foxhand.status()).isRecording);
  const { tabId } = (await client.json("browser_status")).tabs.find((tab) => tab.title.startsWith(title));
  const person = personAt(desktop, client, tabId);
  await person.sees(`document.querySelector("foxhand-notice")`);
  return { recording, firefox, person };
}

test("an errand that was recorded in the Django admin runs again with new values, and no password is kept", async () => {
  const { recording, firefox, person } = await record("Log in", "order", "--url", django.url());
  await firefox.showsBadge("fault");
  await person.click("#id_username");
  await person.type(`${django.user}\t${django.password}`);
  await person.keys("Return");
  await person.click(".model-order .addlink");
  const choose = async (list, text) => {
    await person.click(list);
    await person.sees(`document.activeElement.matches(".select2-search__field")`);
    await person.type(text.slice(0, -1));
    await person.sees(`document.querySelectorAll(".select2-results__option").length === 1`);
    await person.click(".select2-results__option", text);
  };
  await choose(".field-gardener .select2-selection", "Hazel Mill");
  await person.click("#id_due");
  await person.type("2028-04-09");
  await person.click("#id_state");
  await until(() => firefox.showsPanel());
  await person.keys("Down", "Return");
  await person.sees(`id_state.value === "potted"`);
  await choose("#tray_set-0 .select2-selection", "Wild Thyme");
  await person.click("#id_tray_set-0-count");
  await person.keys("ctrl+a", "1", "2");
  await person.click("[name=_save]");
  await person.sees(`document.querySelector(".success") && document.querySelector("foxhand-notice")`);
  const stop = await until(() => firefox.stopButton());
  await firefox.clickPage(stop.x + 12, stop.y + 8);
  const { code, stdout, stderr } = await recording.ended;
  assert.equal(code, 0, stderr);
  has(
    stdout,
    "Its parameters: Gardener, Due, State, Plant, Count.",
    "Sign in, if it is there\nClick “Add” in “Orders”",
  );
  lacks(await readFile(join(foxhand.home, "routines/order.toml"), "utf8"), django.password, django.user);

  const values = ["gardener=Birch Farm", "due=2029-01-02", "state=Delivered", "plant=Dwarf Fern", "count=7"];
  await foxhand.succeeds(["routine", "run", "order", ...values.flatMap((value) => ["--value", value])]);
  const orders =
    await django.sql(`select g.name, state, p.name, count from nursery_order o join nursery_gardener g on g.id = gardener_id
    join nursery_tray t on order_id = o.id join nursery_plant p on p.id = plant_id where due in ('2028-04-09', '2029-01-02') order by t.id`);
  assert.deepEqual(orders, [
    ["Hazel Mill", "potted", "Wild Thyme", 12],
    ["Birch Farm", "delivered", "Dwarf Fern", 7],
  ]);
  assert.deepEqual(site.requests, []);
  await foxhand.succeeds(["firefox", "stop"]);
});

test("a page cannot add steps to a recording, and Enter ends it", async () => {
  const forged = `<script>setInterval(() => document.querySelector("button").click(), 100)</script>`;
  const page = site.page(
    `<title>Notes</title><button type=button>Forged</button><ul><li>Milk <input type=checkbox id=milk aria-label=Bought><li>Tea <input type=checkbox aria-label=Bought></ul>${forged}`,
  );
  const { recording, person } = await record("Notes", "tick", "--url", page, "--value", "item=Milk");
  await person.click("#milk");
  await person.sees("milk.checked");
  recording.stdin.write("\n");
  has((await recording.ended).stdout, /html\nTick “Bought” in “{item}”\n$/);
  await foxhand.succeeds(["firefox", "stop"]);
});

const CHECK = `<title>Check</title><form method=post action=/passed><button>I am human</button></form>`;

test("a request shows in Firefox and in the app, and ends when its condition holds", async () => {
  site.routes["/passed"] = "<h1>Welcome in</h1>";
  const tabId = Number((await client.open(site.page(CHECK))).match(/Tab: (\d+)/)[1]);
  const asking = client.call("browser_ask_user", { text: "Solve the <b>check</b>", untilText: "Welcome in" });
  const firefox = await findFirefoxWindow(desktop, "Check");
  await until(() => firefox.asks("Claude needs you"));
  assert.deepEqual(
    (await foxhand.status()).prompts.map(({ question }) => [question.text, question.scene.tabId]),
    [["Solve the <b>check</b>", tabId]],
  );
  const other = await foxhand.connect();
  await other.open(site.page("Meanwhile"));
  const widthFor = async (who) => Number((await who.call("browser_evaluate", { script: "outerWidth" })).split("\n")[1]);
  await until(async () => (await widthFor(other)) > 900, "a window that is not as small as the question's");
  await other.call("browser_close");
  await firefox.clickPage(40, 102);
  has(await asking, "shows untilText", "# Welcome in");
  await until(async () => !(await firefox.asks("Claude needs you")) && (await foxhand.status()).prompts.length === 0);
});

test("a plan goes on when the person says that they are done, and stops if they refuse", async () => {
  const plan = {
    url: site.page(CHECK),
    steps: [
      { action: "ask_user", text: "Touch your key" },
      { action: "click", label: "I am human" },
    ],
  };
  const running = client.call("browser_batch", plan);
  await (await findFirefoxWindow(desktop, "Check")).answer("Claude needs you");
  has(await running, "1. The user says that they have done it.", "# Welcome in");
  const app = await attach(foxhand);
  const [refusal] = await Promise.all([client.fails("browser_batch", plan, "not_allowed"), app.answer("task", "deny")]);
  app.close();
  has(refusal, "Step 1 of 2: The user did not do it");
});

test("a request outlasts its call's time, and a headless Firefox refuses one at once", async () => {
  const request = { text: "Pick a seat" };
  const waiting = client.fails("browser_ask_user", request, "timeout");
  const unseen = await foxhand.connect({ args: ["--headless", "--profile", "unseen"] });
  has(await unseen.fails("browser_ask_user", request, "unsupported"), "nobody can see", `"headless": false`);
  has(await waiting, "the request stands");
  const app = await attach(foxhand);
  await app.answer("task", "once");
  app.close();
  has(await client.call("browser_ask_user", request), "they have done it");
});
