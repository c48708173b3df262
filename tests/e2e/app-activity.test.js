// Home and Activity, in the real window. The tests build on each other.
/* global document */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { useApp } from "../support/app.js";
import { KEYS } from "../support/desktop-window.js";
import { hang, until } from "../support/index.js";

const user = useApp();
const titled = (title, body = "") => `<!doctype html><title>${title}</title><h1>${title}</h1>${body}`;
const count = (selector) => user.app.evaluate((css) => document.querySelectorAll(css).length, selector);

test("Home shows each link's state, and a goal runs with no key", async () => {
  const { app, site } = user;
  for (const [link, state] of Object.entries({
    Client: "Not registered",
    Bridge: "Running",
    Firefox: "Not running",
    Decider: "Built-in",
  })) {
    await app.sees(state, `.chain-link[aria-label=${link}]`);
  }
  await app.open("Activity");
  await app.sees("Nothing has run yet");
  await app.click("Try a goal");

  site.routes["/prices"] = titled("Prices");
  await app.type("Goal", "open the prices");
  await app.type("Start at", site.page(titled("Shop", `<a href="/prices">Prices</a>`)));
  await app.click("Run");
  await app.sees("Done after 1 step");
  await app.sees("Connected", ".chain-link[aria-label=Firefox]");
  await app.click("See the steps");
  await app.sees('Click link "Prices"', ".record");
});

test("a client's run appears step by step, with candidates, timings and a thumbnail", async () => {
  const { app, site, foxhand } = user;
  await app.open("Home");
  await app.open("Activity");
  const held = [];
  site.routes["/kitchen"] = titled("Kitchen", `<a href="/kettles">Kettles</a> <a href="/pans">Pans</a>`);
  site.routes["/kettles"] = (_, response) => held.push(response);
  const client = await foxhand.connect({ name: "claude-code" });
  const url = site.page(titled("Shop", `<a href="/kitchen">Kitchen</a> <a href="/garden">Garden</a>`));
  const run = client.json("browse_goal", { goal: "open the kettles", via: ["Kitchen"], url });

  await app.sees('Click link "Kitchen"', ".record");
  await until(() => held.length > 0);
  assert.equal(await count(".step"), 1);
  assert.match(
    await app.text(".record"),
    /Running[^]*Claude Code[^]*Built-in[^]*Garden[^]*deciding[^]*acting[^]*waiting[^]*Confidence/,
  );
  assert.match(await app.text(".candidates .chosen"), /Kitchen/);

  held[0].writeHead(200, { "content-type": "text/html" }).end(titled("Kettles"));
  assert.equal((await run).status, "done");
  await app.sees('Click link "Kettles"', ".record");
  await app.sees("The goal is reached.", ".record");
  const pictures = () =>
    app.evaluate(
      () =>
        [...document.querySelectorAll(".thumbnail:has(.target) img")].filter((image) => image.naturalWidth > 0).length,
    );
  await app.waitFor(async () => (await pictures()) === 2, "two thumbnails");
});

test("a page titled with HTML stays text", async () => {
  const { app, site, foxhand } = user;
  const markup = `<img id="planted" src=x onerror="document.body.remove()">`;
  const escaped = markup.replaceAll("<", "&lt;");
  site.routes["/offer"] = titled(`Offer ${escaped}`);
  const client = await foxhand.connect({ name: markup });
  const url = site.page(titled("Shop", `<a href="/offer">Offer ${escaped}</a>`));
  await client.json("browse_goal", { goal: `open the offer ${markup}`, url, untilUrl: "/offer" });
  await app.sees(`Offer ${markup} · ${site.url("/offer")}`, ".record");
  assert.equal(await count("#planted"), 0);
});

test("Stop ends a run", async () => {
  const { app, site, foxhand } = user;
  site.routes["/hang"] = hang;
  const run = (await foxhand.connect()).json("browse_goal", {
    goal: "open the archive",
    url: site.page(`<a href="/hang">Archive</a>`),
  });
  await until(() => site.hits("/hang") > 0);
  await app.click("Stop", "Details");
  assert.match((await run).reason, /^cancelled/);
  await app.sees("Stopped", ".record");
});

test("the history is searched, walked by keyboard and exported", async () => {
  const { app, desktop, foxhand } = user;
  await app.type("Search the history", "KETTLES");
  await app.waitFor(async () => (await count("[role=option]")) === 1, "one match");
  await app.type("Search the history", "no such words");
  await app.sees("Nothing matches");
  await app.type("Search the history", "");
  await app.waitFor(async () => (await count("[role=option]")) === 4, "every run");
  await app.press("Calls", KEYS.end);
  await app.sees("Open the prices", ".record h2");

  const path = join(foxhand.cwd, "history.json");
  await app.click("Export");
  await desktop.chooseFile("Export the history", path);
  await app.sees("The history was exported.");
  assert.match(JSON.stringify(JSON.parse(await readFile(path, "utf8"))), /open the kettles.*Kitchen/);
});

test("with 10,000 steps, it holds only the rows in view and reaches the oldest", async () => {
  const { app, desktop, foxhand } = user;
  const copyRuns = `
import sqlite3, sys
with sqlite3.connect(sys.argv[1], timeout=10) as history:
    (model,), = history.execute("SELECT id FROM records WHERE words LIKE '%kettles%'")
    for copy in range(model - 10**9, model - 10**9 + 5000):
        history.execute("INSERT INTO records SELECT ?1, is_run, 0, words, json_set(record, '$.id', ?1, '$.errand', null) FROM records WHERE id = ?2", (copy, model))
        history.execute("INSERT INTO steps SELECT ?1, number, words, step FROM steps WHERE record = ?2", (copy, model))`;
  await desktop.run("python3", "-c", copyRuns, join(foxhand.home, "history.sqlite"));
  await app.open("Home");
  await app.open("Activity");
  const scrollOn = () =>
    app.evaluate(() => {
      document.querySelector(".entries").scrollTop = 1e9;
      return document.querySelector(".entry:last-child").ariaPosInSet;
    });
  await app.waitFor(async () => (await scrollOn()) === "5008", "the oldest run");
  assert.ok((await count(".entry")) < 40);
});

test("an errand is told in words: a search is no deletion, a plan has its steps, and a 404 is not done", async () => {
  const { app, site, foxhand } = user;
  const client = await foxhand.connect({ name: "claude-code" });
  await client.open(
    site.page(titled("Notes", `<input aria-label="Note"><button>Keep</button><button>Delete</button>`)),
  );
  await client.call("browser_find", { text: "Delete" });
  const steps = [
    { action: "set", label: "Note", text: "Ripe" },
    { action: "click", label: "Keep" },
  ];
  await client.call("browser_batch", { steps });
  await client.open(site.url("/nowhere"));
  await app.open("Home");
  await app.open("Activity");
  await app.sees("Open http", ".entries");
  const list = await app.text(".entries");
  assert.match(list, /^Claude Code on 127[^]*1 change[^]*Take 2 steps, up to "Keep"[^]*· change[^]*Look for "Delete"/);
  assert.doesNotMatch(list, /browser_/);
  const choose = (words) =>
    app.evaluate(
      (text) => [...document.querySelectorAll("[role=option]")].find((it) => it.innerText.includes(text)).click(),
      words,
    );
  await choose("/nowhere");
  await app.sees("Error page (404)", ".record");
  await choose("Take 2 steps");
  await app.sees('Set textbox "Note"', ".record");
  assert.match(
    await foxhand.succeeds(["log", "-n", "3"]),
    /look for "Delete" done[^]*\* take 2 steps[^]*error page \(404\)/,
  );

  await client.json("browse_goal", {
    goal: "do away with it",
    url: site.page(titled("Notes", "<button>Delete</button>")),
  });
  await app.sees("Do away with it", ".entries");
  await choose("Do away with it");
  await app.sees("Handed back with these candidates", ".record");
});

test("nothing in the bar is clipped in the smallest window", async () => {
  const { app, desktop } = user;
  await desktop.run("xdotool", "windowsize", "--sync", await desktop.windowNamed("^Foxhand$"), "800", "520");
  await app.waitFor(() => app.evaluate(() => document.body.clientWidth === 800), "the small window");
  const overflow = await app.evaluate(() => {
    const bar = document.querySelector(".activity-bar");
    return bar.scrollWidth - bar.clientWidth;
  });
  assert.equal(overflow, 0);
});

test("Clear asks first, and leaves nothing", async () => {
  const { app, foxhand } = user;
  await app.click("Clear");
  await app.click("Cancel");
  assert.ok((await count(".entry")) > 0);
  await app.click("Clear");
  await app.click("Clear history");
  await app.sees("Nothing has run yet");
  assert.doesNotMatch(await foxhand.succeeds(["log", "--json"]), /kettles/);
});
