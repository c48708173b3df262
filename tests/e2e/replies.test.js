// The replies that Claude reads, whole, against the files in tests/golden. FOXHAND_REGENERATE=1 rewrites those.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";

import { useBrowser } from "../support/browsing.js";

const browsing = useBrowser();

const MENU = `<header><nav><a href="/orders">Orders</a> <a href="/help">Help</a></nav></header>`;
const PAGES = {
  "/orders": `<!doctype html><title>Orders</title>${MENU}<main><h1>Orders</h1>
    <table><tr><th>Number<th>Customer<th>Action
      <tr><td>17<td>Mill Lane Bakery<td><button onclick="this.closest('tr').remove()">Archive</button>
      <tr><td>18<td>Harbour Books<td><button onclick="confirm('Archive order 18?')">Archive</button></table>
    <form action="/saved"><label>Note <input name="note" maxlength="8"></label>
      <label>Size <select name="size"><option>Small<option>Large</select></label>
      <label><input type="checkbox" name="gift"> Gift</label> <button>Save</button></form></main>`,
  "/saved": `<!doctype html><title>Saved</title>${MENU}<main><h1>Saved</h1><p>Your note is kept.</p></main>`,
  "/help": `<!doctype html><title>Help</title>${MENU}<main><h1>Help</h1><p>Orders ship in <b>two</b> days.</p></main>`,
};

const act = (action, label, more) => ["browser_act", { action, label, ...more }];
const batch = (...steps) => ["browser_batch", { steps: steps.map(([, step]) => step) }];

const SCENES = {
  reading: [
    ["browser_snapshot", {}],
    ["browser_find", { text: "Harbour" }],
    ["browser_read", {}],
    ["browser_scroll", {}],
  ],
  acting: [
    act("type", "Note", { text: "fragile" }),
    act("select", "Size", { text: "large" }),
    act("check", "Gift"),
    act("check", "Gift"),
    act("press", "Note", { text: "Enter" }),
    act("click", "Help"),
  ],
  dialog: [
    ["browser_act", { action: "click", selector: "tr:last-child button" }],
    ["browser_snapshot", {}],
    ["browser_dialog", { accept: false }],
  ],
  refusals: [
    act("click", "Archive"),
    act("click", "Refund"),
    act("select", "Size", { text: "Medium" }),
    act("press", "Note", { text: "Return key" }),
    ["browser_act", { action: "click", ref: "e999" }],
    ["browser_act", { action: "click", lable: "Save" }],
  ],
  plans: [
    batch(act("check", "Gift"), act("type", "Note", { text: "keep it upright" }), act("click", "Save")),
    batch(act("type", "Note", { text: "upright" }), act("click", "Save"), act("click", "Print")),
    batch(act("click", "Orders"), act("type", "Note", { text: "upright", submit: true })),
  ],
};

/** Takes out what differs from run to run. */
const steady = (text) =>
  text
    .replaceAll(`:${browsing.site.port}`, "")
    .replace(/<<(page|end) \w{8}/g, "<<$1 TOKEN")
    .replace(/^Tab: \d+$/gm, "Tab: N");

for (const [name, calls] of Object.entries(SCENES)) {
  test(name, async () => {
    Object.assign(browsing.site.routes, PAGES);
    const client = await browsing.foxhand.connect();
    let transcript = "";
    for (const [tool, args] of [["browser_navigate", { url: browsing.site.url("/orders") }], ...calls]) {
      const { text, isError } = await client.attempt(tool, args);
      transcript += steady(`>>> ${tool} ${JSON.stringify(args)}${isError ? " fails" : ""}\n${text}\n\n`);
    }
    await client.close();
    const file = new URL(`../golden/${name}.txt`, import.meta.url);
    if (process.env.FOXHAND_REGENERATE) await writeFile(file, transcript);
    assert.equal(transcript, await readFile(file, "utf8"));
  });
}
