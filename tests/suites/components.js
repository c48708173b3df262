// Web components: Shoelace's, and some with closed shadow roots.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { has, linesOf, refOf, until } from "../support/index.js";
import { serveBundle } from "../support/libraries.js";

/** `<x-part html="…">` draws that HTML in a closed shadow root. */
const PARTS = `<script>customElements.define("x-part", class extends HTMLElement {
  connectedCallback() { this.root ??= this.attachShadow({ mode: "closed" }); this.root.innerHTML = this.getAttribute("html"); }
})</script>`;
const part = (html, slotted = "", attributes = "") =>
  `<x-part ${attributes} html="${html.replaceAll('"', "&quot;")}">${slotted}</x-part>`;

const FORM = `<form onsubmit="out(new URLSearchParams([...new FormData(this)].sort())); return false">
  <sl-input name="name" label="Name"></sl-input>
  <sl-select name="size" label="Size" value="m"><sl-option value="s">Small</sl-option><sl-option value="m">Medium</sl-option></sl-select>
  <sl-switch name="alerts" checked>Alerts</sl-switch>
  <sl-radio-group name="plan" label="Plan" value="1"><sl-radio-button value="1">Free</sl-radio-button><sl-radio-button value="2">Team</sl-radio-button></sl-radio-group>
  <sl-textarea name="notes" aria-label="Notes" rows="1"></sl-textarea>
  <sl-input value="4711"><span slot="label">PIN</span></sl-input><sl-input value="Ada" readonly></sl-input>
  <sl-button type="submit">Save</sl-button></form>`;

export function componentTests(browsing) {
  const { act, refuses, call } = browsing;
  const show = async (html) => {
    await browsing.show(
      `${PARTS}<link rel="stylesheet" href="/components.css"><script src="/components.js"></script>${html}`,
    );
    return call("browser_snapshot");
  };

  before(() => serveBundle(browsing.site, "components.js"));

  test("each control is listed once, under the name that the page gave its component", async () => {
    const more = `<sl-tooltip content="Water"><sl-button circle></sl-button></sl-tooltip><sl-button circle><sl-icon library="system" name="copy"></sl-icon></sl-button>
      <sl-breadcrumb><sl-breadcrumb-item>Shop</sl-breadcrumb-item><sl-breadcrumb-item>Hats</sl-breadcrumb-item></sl-breadcrumb>`;
    await show(FORM + more);
    // The list writes its choice in the next frame, which a hidden tab gets late.
    const page = await until(async () => (await call("browser_snapshot")).match(/[^]*"Medium"[^]*/)?.[0]);
    assert.deepEqual(linesOf(page), [
      'textbox "Name"',
      'combobox "Size" = "Medium", collapsed',
      'switch "Alerts", checked',
      "Plan",
      'radio "Free", checked',
      'radio "Team"',
      'textbox "Notes"',
      'textbox "PIN" = [hidden]',
      'textbox "" = "Ada", read-only',
      'button "Save"',
      'button "Water"',
      'button "copy"',
      'button "Shop"',
      'button "Hats", selected',
    ]);
  });

  test("a form is filled and sent", async () => {
    await show(FORM);
    const values = { Name: "Bo", Size: "Small", Alerts: "no", Plan: "Team", Notes: "Hi" };
    const steps = Object.entries(values).map(([label, text]) => ({ action: "set", label, text }));
    const reply = await call("browser_batch", { steps: [...steps, { action: "click", label: "Save" }] });
    has(reply, 'radiogroup "Plan"', "Result: name=Bo&notes=Hi&plan=2&size=s");
  });

  test("a role and a state that only the browser is told of are read", async () => {
    const define = `<script>customElements.define("x-choice", class extends HTMLElement {
      early = Object.defineProperty(this, "trap", { get: () => out("a getter ran") });
      [Symbol()] = Object.assign(this.attachInternals(), { role: "radio", ariaChecked: "false" });
      connectedCallback() {
        this.onclick = () => (this[Object.getOwnPropertySymbols(this)[0]].ariaChecked = "true");
      }
    })</script>`;
    const page = await show(`${define}<x-choice>Cats</x-choice> <x-plain>Dogs</x-plain>`);
    assert.deepEqual(linesOf(page), ["Cats Dogs", '  radio "Cats"']);
    has(await act("check", "Cats"), 'radio "Cats", checked');
  });

  test("a field that is transparent under its label is offered, and one that is only transparent is not", async () => {
    const field = (label, shown) =>
      part(
        `<p style="position:relative"><span style="position:absolute">${shown}</span><input aria-label="${label}" style="opacity:0"></p>`,
      );
    assert.deepEqual(linesOf(await show(field("Email", "Email") + field("Trap", ""))), ['textbox "Email"']);
    has(await act("set", "Email", { text: "a@example.com" }), 'it holds "a@example.com"');
  });

  test("a component that takes the clicks, or hides its real control, is one control", async () => {
    const tab = part(
      `<button role="tab" style="pointer-events:none"><slot></slot></button>`,
      "Video",
      `onclick="out('tab')"`,
    );
    const box = part(
      `<label>Terms<input type="checkbox" checked hidden></label><input type="hidden">`,
      "",
      'role="checkbox" aria-checked="true"',
    );
    const list = part(
      `<span>Fruit</span> <b>Apple</b><button aria-haspopup="dialog" aria-expanded="false" style="opacity:0"></button>`,
      "",
      'label="Fruit" style="display:block"',
    );
    const page = await show(`<p>${tab}<p>${box}<p style="cursor:pointer">${list}`);
    assert.deepEqual(linesOf(page), ['tab "Video"', 'checkbox "Terms", checked', 'combobox "Fruit" = "Apple"']);
    has(await act("click", "Video"), "Result: tab");
  });

  test("a field is secret when only its component says so", async () => {
    const field = (attributes) => part(`<input value="4711">`, "", attributes);
    const page = await show(
      `<p><label for="pin">PIN</label>${field('id="pin"')}</p>` +
        field('label="Code" autocomplete="one-time-code"') +
        field('label="Room"'),
    );
    assert.deepEqual(linesOf(page), [
      'textbox "PIN" = [hidden]',
      'textbox "Code" = [hidden]',
      'textbox "Room" = "4711"',
    ]);
  });

  test("Enter presses no button of another form, and none that a component holds for its own use", async () => {
    await show(`<form onsubmit="out('saved'); return false"><input aria-label="Title"><button form="other">Remove</button>
      ${part(`<button onclick="out('help')">Help</button>`)}</form><form id="other" onsubmit="out('removed'); return false"></form>`);
    has(await act("type", "Title", { text: "A", submit: true }), "Result: saved");
  });

  test("nth counts in the order shown", async () => {
    const buttons = [1, 2, 3, 4, 5].map((place) => `<sl-button onclick="out('place ${place}')">Open</sl-button>`);
    await show(buttons.join(""));
    for (const nth of [1, 2, 3, 4, 5]) has(await act("click", "Open", { nth }), `Result: place ${nth}`);
  });

  test("within reaches a row's menu, and a row that is itself a component", async () => {
    const plant = (name) => `<tr><td>${name}<td><sl-dropdown><sl-button slot="trigger">More</sl-button>
      <sl-menu><sl-menu-item onclick="out('copy ${name}')">Copy</sl-menu-item></sl-menu></sl-dropdown>`;
    const member = (name) => part(`<p>${name} <sl-button onclick="out('thank ${name}')">Thank</sl-button></p>`);
    await show(
      `<table>${plant("Fern")}${plant("Moss")}</table><div>${member("Ada")}${member("Bo")}${part("<p>Cy</p>")}</div>`,
    );
    has(await act("click", "Copy", { within: "Moss" }), "Result: copy Moss");
    has(await act("click", "Thank", { within: "Bo" }), "Result: thank Bo");
    await refuses("not_found", "click", "Thank", { within: "Cy" });
    await refuses("ambiguous", "click", "Thank");
  });

  test("a ref into a row that now shows another record is stale", async () => {
    const row = (name) =>
      `<li>${part(`<b>${name}</b>`)} <sl-button-group><sl-tooltip content="Pick it"><sl-button onclick="out('picked')">Pick</sl-button></sl-tooltip><sl-tooltip content="Drop it"><sl-button>Drop</sl-button></sl-tooltip></sl-button-group>`;
    const turn = `for (const [at, name] of ['Cy', 'Di'].entries()) document.querySelectorAll('x-part')[at].root.firstChild.textContent = name`;
    const ref = refOf(await show(`<ul>${row("Ada")}${row("Bo")}</ul><button onclick="${turn}">Turn</button>`), "Pick");
    has(await call("browser_act", { action: "click", ref }), "Result: picked");
    await act("click", "Turn");
    await browsing.client.fails("browser_act", { action: "click", ref }, "stale_ref");
  });

  test("what is slotted into a dialog is in it, and the page behind is not", async () => {
    await show(`<sl-input label="Name"></sl-input><sl-button onclick="box.show()">Rename</sl-button>
      <sl-drawer id="box" label="New name" placement="top"><sl-input id="inner" label="Name"></sl-input>
      <sl-button slot="footer" onclick="out(inner.value); box.hide()">Apply</sl-button></sl-drawer>`);
    has(await act("click", "Rename"), "modal dialog", "## New name");
    await act("set", "Name", { text: "Fern" });
    has(await act("click", "Apply"), "Result: Fern");

    const dialog = `<div role="dialog" aria-modal="true" style="position:fixed;inset:200px;background:white"><slot></slot></div>`;
    await show(
      `<button onclick="out('behind')">Go</button>${part(dialog, `<button onclick="out('inside')">Go</button>`)}`,
    );
    has(await act("click", "Go"), "Result: inside");
  });
}
