// The markup that component kits such as Ant Design, MUI and Radix give their controls, rebuilt in small.

import assert from "node:assert/strict";
import { test } from "node:test";

import { has, linesOf } from "../support/index.js";

const UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0 0 0 0)";
const icon = (name) =>
  `<span role="img" aria-label="${name}" class="kit-${name}" style="display:inline-block;width:12px;height:12px"></span>`;

export function kitTests({ show, act, refuses }) {
  const lines = async (html) => linesOf(await show(html));

  test("a list whose box draws the choice has it as its value, though its field asks for a new password", async () => {
    const html = `<div class="kit-select" style="cursor:pointer"><div><span>Medium</span>
      <input role="combobox" aria-label="Size" aria-expanded="false" autocomplete="new-password" readonly></div>${icon("down")}</div>
      <input aria-label="Key" autocomplete="new-password" value="x">`;
    assert.deepEqual(await lines(html), ['combobox "Size" = "Medium", collapsed', 'textbox "Key" = [hidden]']);
  });

  test("an icon's name in its set names only a control that has no words", async () => {
    const flag = `<span role="img" aria-label="Norway" class="flag"></span>`;
    const html = `<button>${icon("caret-down")} Trees</button><button><span class="kit-btn-icon">${icon("delete")}</span></button>
      <button>${flag} Krone</button><button class="close"><svg class="KitSvgIcon-fontSizeMedium" width="9" height="9"></svg></button>
      <p><span role="radio" aria-checked="true" aria-posinset="2" aria-setsize="5">${icon("star")}</span>`;
    const names = ['button "Trees"', 'button "delete"', 'button "Norway Krone"', 'button "close"'];
    assert.deepEqual(await lines(html), [...names, 'radio "2 of 5", checked']);
  });

  test("a slider is one control, also when its field is unseen in its handle", async () => {
    const html = `<div style="cursor:pointer;position:relative;height:20px"><div onclick="" style="height:4px"></div>
      <span style="position:absolute;width:16px;height:16px"><input type="range" aria-label="Volume" value="30" oninput="out(value)"
      style="position:absolute;clip:rect(0 0 0 0)"></span></div><input type="range" aria-label="Gone" hidden>`;
    assert.deepEqual(await lines(html), ['slider "Volume" = "30" (0 to 100)']);
    has(await act("set", "Volume", { text: "55" }), "Result: 55");
  });

  test("a field that only carries a drawn control's value is neither listed nor meant", async () => {
    const carrier = `<input type="checkbox" aria-hidden="true" checked style="${UNSEEN}">`;
    const slide = `this.ariaValueNow = +this.ariaValueNow + ({ ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key] ?? 0)`;
    const html = `<p><label><button role="switch" aria-checked="true" style="height:20px"></button>${carrier} Alerts</label>
      <p><label>${carrier} Terms</label>
      <p><label>Level <span role="slider" tabindex="0" aria-valuenow="3" aria-valuemax="9" onkeydown="${slide}">●</span><input hidden></label>`;
    const [alerts, terms] = await lines(html);
    assert.deepEqual([alerts, terms], ['switch "Alerts", checked', 'checkbox "Terms", checked']);
    has(await act("set", "Level", { text: "5" }), 'it holds "5"');
  });

  test("radio buttons are set as one by their group's label or their common name", async () => {
    const radios = (name, ...choices) =>
      choices
        .map((choice) => `<label><input type="radio" name="${name}" onchange="out('${choice}')">${choice}</label>`)
        .join("");
    await show(`<div><label for="g">View</label></div><div id="g" role="radiogroup">${radios("r1", "List", "Board")}</div>
      <p>${radios("plan", "Free trial", "Free forever", "Team")}</p>`);
    has(await act("set", "View", { text: "Board" }), "Result: Board");
    has(await act("set", "Plan", { text: "Team" }), "Result: Team");
    await refuses("ambiguous", "set", "Free", { text: "yes" });
  });

  test("set takes a field with the very label, though unseen, before a longer label that holds the word", async () => {
    await show(`<label for="d">Description</label><textarea id="d" hidden></textarea>
      <p><label>Short description <input oninput="out('wrong field')"></label>`);
    await refuses("not_actionable", "set", "Description", { text: "Fern" });
  });

  test("what only resembles a kit's control keeps its own line", async () => {
    const html = `<div class="dropdown"><span>City</span> <input role="combobox"><p>Required</p></div>
      <div onclick="" style="height:100px" title="Photo"><input type="checkbox" aria-label="Pick" style="opacity:0"></div>
      <div draggable="true">Layer <input type="range" aria-label="Alpha"></div>
      <p><button>${icon("like")} 3</button> <label><input type="radio">${icon("bars")}</label>
      <table><tr><th>Who<th>Default<tr><td>Ada<td><input type="radio" name="default"><tr><td>Bo<td><input type="radio" name="default" onchange="out('Bo')"></table>`;
    const own = [/combobox "City"$/m, 'clickable "Photo"', 'draggable "Layer"', 'button "like 3"', 'radio "bars"'];
    has(await show(html), ...own);
    has(await act("check", "Default", { within: "Bo" }), "Result: Bo");
  });

  test("a grid's cell that holds only a picture says what it shows", async () => {
    const cell = (inside) => `<span role="gridcell" tabindex="-1">${inside}</span>`;
    const tick = `<svg width="12" height="12"><title>yes</title></svg>`;
    has(await show(`<div role="grid"><div role="row">Fern ${cell("3")}${cell(tick)}</div></div>`), "3 | [image: yes]");
  });
}
