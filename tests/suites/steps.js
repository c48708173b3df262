// What is judged is what is done, and a step says what it did; with trusted and with synthetic input.

import { test } from "node:test";

import { has, lacks, refOf } from "../support/index.js";

export function stepTests(browsing) {
  const { show, act, refuses, call } = browsing;
  const failsBatch = (steps, code) => browsing.client.fails("browser_batch", { steps }, code);

  test("a mask may format a value, but not turn it into another", async () => {
    const form = (mask) =>
      `<form onsubmit="out('sent ' + a.value); return false"><input id="a" aria-label="Amount" oninput="value = ${mask}"></form>`;
    await show(form(`'$' + (value.replace(/\\D/g, '') / 100).toFixed(2)`));
    const refusal = await refuses("not_actionable", "type", "Amount", { text: "1250", submit: true });
    has(refusal, "Enter was not pressed", '"$12.50"');
    lacks(refusal, "Result");
    has(await act("type", "Amount", { text: "12.50", submit: true }), "Result: sent $12.50");
    await show(form(`'$' + Number(value.replace(/\\D/g, '')).toLocaleString('en')`));
    has(await act("type", "Amount", { text: "1250", submit: true }), "Result: sent $1,250");
  });

  test("a batch does not save a value that the field cut short", async () => {
    await show(`<input id="r" aria-label="Reference" maxlength="6"><button onclick="out(r.value)">Save</button>`);
    const steps = (text) => [
      { action: "type", label: "Reference", text },
      { action: "click", label: "Save" },
    ];
    const refusal = await failsBatch(steps("INV-20441"), "not_actionable");
    has(refusal, 'it holds "INV-20"');
    lacks(refusal, "Result");
    has(await call("browser_batch", { steps: steps("INV-21") }), "Result: INV-21");
  });

  test("options and labels are never matched by a part of a word", async () => {
    await show(`<select aria-label="Sex" onchange="out(value)"><option>Not given<option>Female</select>
      <select aria-label="Seats" onchange="out(value)"><option>5<option>10<option>1.5<option>2 by the window</select>
      <button onclick="out('left')">Unsubscribe from all</button>`);
    await refuses("not_found", "select", "Sex", { text: "male" });
    await refuses("not_found", "select", "Seats", { text: "1" });
    await refuses("not_found", "click", "Subscribe");
    lacks(await call("browser_read"), "Result");
    has(await act("select", "Seats", { text: "2" }), "Result: 2 by the window");
    has(await act("click", "unsubscribe"), "Result: left");
  });

  test("a step that fails after its click says so, and shows the page's answer", async () => {
    await show(`<label><input type="checkbox" onclick="out('asked'); return false">Refill</label>
      <label><input type="checkbox" disabled>Gift</label>`);
    has(await failsBatch([{ action: "check", label: "Refill" }]), "was sent", "Result: asked");
    lacks(await failsBatch([{ action: "check", label: "Gift" }]), "was sent");
  });

  test("a row that is given to another item as the pointer arrives is not clicked", async () => {
    const rows = (script) => `<ul style="margin:400px 0 0 500px"><li><b id="who">Oak Shelf</b>
      <button style="position:absolute;left:0" onpointerover="${script}" onclick="out('dropped ' + who.textContent)">Drop</button></ul>`;
    const ref = refOf(await show(rows("who.textContent = 'Glass Vase'")), "Drop");
    await refuses("stale_ref", "click", undefined, { ref });
    lacks(await call("browser_read"), "Result");
    await show(rows("who.after(' (in stock) ')"));
    has(await act("click", "Drop"), "Result: dropped Oak Shelf");
  });

  test("a click on an icon or a label is reported as one on its control", async () => {
    await show(`<button aria-label="Star" onclick="out('starred')"><i style="display:block;padding:9px"></i></button>`);
    has(await act("click", undefined, { selector: "i" }), /Clicked e\d+ button "Star"/, "Result: starred");
  });
}
