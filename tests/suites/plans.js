// Targets by name and place, and plans that are written before their pages are seen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { has, lacks, slow } from "../support/index.js";
import { click } from "../support/steps.js";

export function planTests(browsing) {
  const { show, act, refuses, call } = browsing;
  const plan = (steps, more) => call("browser_batch", { steps, ...more });
  const stops = (code, steps, more) => browsing.client.fails("browser_batch", { steps, ...more }, code);
  const lands = ["Niger", "Nigeria", "Nepal"];
  const table = `<table><tr><th>Land<th>Tons<th>${lands
    .map(
      (land) =>
        `<tr><td>${land}<td><input oninput="out('${land} ' + value)"><td><button onclick="out('dropped ${land}')">Drop</button>`,
    )
    .join("")}</table>`;

  test("twins are told apart by their row or their number, and never guessed", async () => {
    await show(table);
    has(await refuses("ambiguous", "click", "Drop"), /nth 2 in "Nigeria/);
    lacks(await call("browser_read"), "Result");
    has(await act("click", "Drop", { within: "Niger" }), /Result: dropped Niger$/m, 'It stands in "Niger');
    has(await act("click", "Drop", { nth: 3 }), "Result: dropped Nepal");
    has(await act("set", "Tons", { within: "Nigeria", text: "7" }), "Result: Nigeria 7");
    await refuses("not_found", "click", "Drop", { within: "Nige" });
  });

  test("a label prefers a whole name, the main content and an open box, and ignores a count", async () => {
    const button = (name, where) => `<button onclick="out('${where}')">${name}</button>`;
    await show(`<nav>${button("Print", "menu")}</nav><main>${button("Print all", "part")}${button("Print", "main")}
      ${button("Issues 58", "counted")}${button("Issues by day", "longer")}
      <button onclick="box.showModal()">More</button><dialog id="box">${button("Print", "box")}</dialog></main>`);
    has(await act("click", "print"), "Result: main");
    has(await act("click", "Issues"), "Result: counted");
    await plan([click("More"), click("Print")]);
    has(await call("browser_read"), "Result: box");
  });

  test("a label is sought in closed menus and tabs", async () => {
    await show(`<details><summary>Actions</summary><button onclick="out('renamed')">Rename</button></details>
      <div role="tablist"><button role="tab" aria-selected="true">Facts</button><button role="tab" aria-selected="false"
        onclick="ariaSelected = true; panel.innerHTML = '<button onclick=out(\\'attached\\')>Attach</button>'">Files</button></div>
      <div id="panel"></div>`);
    has(await plan([click("Rename")]), 'button "Actions"', "Result: renamed");
    has(await plan([click("Attach")]), 'tab "Files"', "Result: attached");
  });

  test("a step that changes something stops at a label that is only like another", async () => {
    await show(`<button onclick="out('archived')">Archive project</button>`);
    has(await stops("not_found", [click("Shelve the project")]), 'button "Archive project"');
    lacks(await call("browser_read"), "Result");
  });

  test("expect needs new words, which neither an old passage nor a field gives", async () => {
    await show(`<p>Saved items</p><input id="a" aria-label="Note"><button onclick="a.value = 'Saved'">Fake</button>
      <button onclick="setTimeout(out, 300, 'Saved')">Store</button>`);
    const stop = await stops("not_found", [click("Fake", { expect: "Saved" }), click("Store")]);
    has(stop, "Step 1 of 2", "Do not repeat step 1", "Go on from step 2");
    lacks(stop, "Result");
    await plan([click("Store", { expect: "Saved" })]);
  });

  test("optional skips what is missing, and all does each match once though the list is drawn anew", async () => {
    await show(`<ul id="list"></ul><script>
      let rows = ["Kiln old", "Wheel new", "Bench old", "Bold plan"];
      const draw = () => (list.innerHTML = rows.map((row, at) => "<li><b>" + row + "</b> <button onclick='drop(" + at + ")'>Drop</button>").join(""));
      const drop = (at) => (rows.splice(at, 1), draw(), out(rows));
      draw();</script>`);
    const reply = await plan([click("No thanks", { optional: true }), click("Drop", { within: "old", all: true })]);
    has(reply, "1. Skipped", /Result: Wheel new,Bold plan$/m);
  });

  test("each runs the plan for every text, and a stop says where to go on", async () => {
    browsing.site.routes["/room"] = (request, response) => {
      const name = new URL(request.url, "http://site").searchParams.get("name");
      const button = name === "Attic" ? "Locked" : `<button onclick="this.after('Aired')">Air</button>`;
      response.writeHead(200, { "content-type": "text/html" }).end(`<h1>${name.replace("&", "and")}</h1>${button}`);
    };
    const rounds = {
      url: browsing.site.url("/room?name={each}"),
      each: ["Bed & bath", "Attic", "Hall"],
      reply: "brief",
    };
    const stop = await stops("not_found", [{ action: "read" }, click("Air", { expect: "Aired" })], rounds);
    has(stop, "# Bed and bath", 'Step 2 of 2 for "Attic"', 'the last 1 of `each`, from "Hall"', "Locked");
  });

  test("a dialog step answers the question of the step before it", async () => {
    await show(`<button onclick="out(confirm('Water them?') ? 'watered' : 'dry')">Water</button>`);
    has(await plan([click("Water"), { action: "dialog", text: "dismiss" }]), "Result: dry");
    has(await plan([click("Water"), { action: "dialog", text: "accept" }]), "Result: watered");
  });

  test("the whole plan is checked before its first step", async () => {
    await show(`<button onclick="out('pressed')">Go</button>`);
    for (const [step, fault] of [
      [{ action: "set", label: "Name" }, "`text`"],
      [{ action: "extract", path: "rows.xlsx" }, ".csv"],
      [{ action: "press", text: "Contrl+A" }, "Contrl"],
    ])
      has(await stops("bad_argument", [click("Go"), step]), "Step 2", fault);
    lacks(await call("browser_read"), "Result");
  });

  test("a long plan sends progress", async () => {
    await show(`<button onclick="out(++this.value)" value="0">Add</button>`);
    const told = [];
    const onprogress = ({ progress }) => told.push(progress);
    await browsing.client.call("browser_batch", { steps: Array(4).fill(click("Add")) }, { onprogress });
    assert.deepEqual(told.slice(0, 3), [1, 2, 3]);
  });

  test("the site's menus are folded once seen, and stay reachable", async () => {
    const links = ["Seeds", "Bulbs", "Tools", "Soil", "Pots"].map(
      (name) => `<a href="#${name}" onclick="out('${name}')">${name}</a>`,
    );
    const page = (title) => browsing.page(`<nav>${links.join(" ")}</nav><main><h1>${title}</h1></main>`);
    has(await browsing.client.open(page("First")), 'link "Bulbs"');
    lacks(await browsing.client.open(page("Second")), 'link "Bulbs"');
    has(await act("click", "Bulbs"), "Result: Bulbs");
    has(await call("browser_navigate", { url: page("Third"), reply: "page" }), 'link "Bulbs"');
    lacks(await call("browser_navigate", { url: page("Fourth"), reply: "brief" }), "# Fourth");
  });

  test("Enter waits for the script that a search box fetches when it gets the focus", async () => {
    browsing.site.routes["/suggest.js"] = slow(400, "document.forms[0].onsubmit = () => (out('handled'), false)");
    await show(`<form><input type="search" aria-label="Search" onfocus="this.onfocus = null;
      document.head.append(Object.assign(document.createElement('script'), { src: '/suggest.js' }))"></form>`);
    has(await act("type", "Search", { text: "fern", submit: true }), "Result: handled");
  });
}
