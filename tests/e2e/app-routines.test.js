// The Routines and Logins views, the tray's routines, and set times. The tests build on each other.
/* global document */

import assert from "node:assert/strict";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { useApp } from "../support/app.js";
import { KEYS } from "../support/desktop-window.js";
import { has, lacks, until } from "../support/index.js";

let notifications;
const user = useApp(async ({ foxhand, desktop, site }) => {
  await desktop.startKeyring();
  notifications = await desktop.watchNotifications();
  site.routes["/desk"] =
    `<form method=post action=/noted><label>Note <input name=note></label><button>Add</button><button name=all>Delete all</button></form>`;
  site.routes["/noted"] = "<p role=status>Noted</p>";
  const routine = (head, ...steps) =>
    `version = 1\n${head}\nurl = "${site.url("/desk")}"\nsteps = [${steps.map((step) => `{ ${step} }`)}]`;
  const files = {
    "routines/Note.toml": routine(
      `description = "Adds a <b>note</b>"\nparameters = ["text"]`,
      `action = "set", label = "Note", text = "{text}"`,
      `action = "click", label = "Add"`,
    ),
    "routines/Clear.toml": routine("", `action = "click", label = "Delete all"`),
    "routines/Broken.toml": "version = 1\nsteps = [",
    "state/schedules.json": JSON.stringify({
      version: 1,
      data: {
        Note: {
          period: "daily",
          day: 1,
          time: "00:00",
          values: [{ name: "text", value: "missed" }],
          isPaused: false,
          since: "2020-01-01 00:00",
        },
      },
    }),
  };
  for (const folder of ["routines", "state"]) await mkdir(join(foxhand.home, folder), { mode: 0o700 });
  for (const [name, text] of Object.entries(files)) await writeFile(join(foxhand.home, name), text);
});
const posts = () => user.site.requests.filter(({ method }) => method === "POST").map(({ body }) => body);
const schedules = async () => JSON.parse(await readFile(join(user.foxhand.home, "state/schedules.json"), "utf8")).data;

test("years of missed times run once, and the result comes as a notification", async () => {
  await until(() => notifications().includes("Note is done"), "the notification", 60_000);
  assert.deepEqual(posts(), ["note=missed"]);
});

test("the view lists routines in words, runs one from the keyboard, and Activity shows the run", async () => {
  const { app } = user;
  await app.open("Routines");
  await app.sees("Adds a <b>note</b>");
  await app.sees("Broken.toml, line 2");
  has(
    await app.evaluate(() => document.querySelector("[aria-label=Note] details").textContent),
    "Set “Note” to “{text}”",
  );
  await app.type("Text", `by hand${KEYS.enter}`, "Note");
  await app.sees("Noted", "[aria-label=Note]");
  assert.equal(posts()[1], "note=by+hand");
  await app.click("See the steps");
  await app.sees(`Run the routine "Note"`);
});

test("the tray runs those that take no values, and a sensitive step waits for a yes", async () => {
  const { app } = user;
  const labels = (await app.tray.items()).map(({ label }) => label);
  assert.deepEqual(
    ["Clear", "Note", "Broken"].filter((name) => labels.includes(name)),
    ["Clear"],
  );
  await app.tray.click("Clear");
  await app.sees(`click button "Delete all"`, "#prompts");
  assert.equal(posts().length, 2);
  await app.click("Approve");
  await until(() => notifications().includes("Clear is done"));
  assert.equal(posts()[2], "note=&all=");
});

test("the person sets a time, and a routine that a tool replaces loses it until they set it again", async () => {
  const { app, foxhand, site } = user;
  await app.open("Routines");
  await app.choose("When to run Clear", "Every week");
  await app.choose("Day for Clear", "Friday");
  await app.type("Time for Clear", `25:00${KEYS.enter}`);
  await app.sees("That is no day and time");
  await app.type("Time for Clear", `7:30${KEYS.enter}`);
  await app.sees("Clear will run by itself");
  const { period, day, time, isPaused } = (await schedules()).Clear;
  assert.deepEqual([period, day, time, isPaused], ["weekly", 5, "7:30", false]);

  const client = await foxhand.connect();
  await client.call("browser_batch", { url: site.url("/desk"), steps: [{ action: "click", label: "Add" }] });
  await client.call("browser_routine", { action: "save", name: "clear" });
  await app.sees("Paused, since its steps were replaced");
  await app.click("Delete Clear");
  await app.click("Delete routine");
  await app.loses("Paused");
  assert.deepEqual(Object.keys(await schedules()), ["Note"]);
  await until(async () => !(await app.tray.item("Clear")));
});

test("a card shows the time that was set last, also when its routine is as it was before", async () => {
  const { app } = user;
  for (const period of ["No set time", "Every day", "No set time"]) {
    await app.choose("When to run Note", period);
    await app.evaluate(() => void (document.cardBefore = document.querySelector("[aria-label=Note]")));
    await app.click("Set the time for Note");
    await app.waitFor(() => app.evaluate(() => !document.cardBefore.isConnected), "the card to be drawn again");
    const shown = () => document.querySelector("[aria-label='When to run Note']").selectedOptions[0].text;
    assert.equal(await app.evaluate(shown), period);
  }
  assert.deepEqual(await schedules(), {});
});

test("a login is saved from the keyboard, is never shown again, and is removed", async () => {
  const { app, desktop, foxhand } = user;
  await app.open("Logins");
  await app.type("Site", `shop.example/login\tann\ts3cret-word${KEYS.enter}`);
  await app.sees("https://shop.example", "[aria-label='Saved logins']");
  has(await desktop.storedKey("login https://shop.example ann"), "s3cret-word");
  lacks(await app.evaluate(() => [...document.querySelectorAll("input")].map(({ value }) => value).join()), "s3cret");
  has(
    await foxhand.fails(["keychain"], { input: JSON.stringify(["login https://shop.example ann", "Get"]) }),
    "for the Foxhand app alone",
  );
  await app.click("Remove ann for https://shop.example");
  await app.click("Remove login");
  await app.sees("No logins yet");
  assert.equal(await desktop.storedKey("login https://shop.example ann"), null);
});
