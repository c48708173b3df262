// set on every kind of field, and clicks with modifiers, with trusted and with synthetic input.

import { before, test } from "node:test";

import { has, lacks, slow } from "../support/index.js";
import { servePackage } from "../support/libraries.js";

/** Select2 still calls three helpers that jQuery has dropped. */
const SELECT2 = `<link rel="stylesheet" href="/select2/dist/css/select2.css"><script src="/jquery/dist/jquery.js"></script>
  <script>Object.assign($, { isArray: Array.isArray, isFunction: (f) => typeof f === "function", trim: (text) => (text ?? "").trim() })</script>
  <script src="/select2/dist/js/select2.js"></script><style>select { width: 300px }</style>`;

const CUSTOMERS = ["Ada Costa", "Ada Costa-Lind", "Bruno Becker", "Greta Dubois", "Greta Dubois Ltd", "Hiro Costa"];

export function settingTests(browsing) {
  const { show, act, refuses, call } = browsing;
  const set = (label, text) => act("set", label, { text });
  const setBy = (selector, text) => call("browser_act", { action: "set", selector, text });

  before(() => {
    for (const folder of ["select2/dist", "jquery/dist", "ag-grid-community/dist"]) servePackage(browsing.site, folder);
    browsing.site.routes["/customers"] = slow(200, (request, response) => {
      const term = new URL(request.url, "http://site").searchParams.get("term") ?? "";
      const found = CUSTOMERS.toReversed().filter((name) => name.includes(term));
      const results = found.slice(0, 2).map((text) => ({ id: CUSTOMERS.indexOf(text) + 1, text }));
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ results }));
    });
  });

  test("native fields of each kind are set, and a value that a field does not keep is an error", async () => {
    await show(`<input aria-label="Code" maxlength="3"><input type="date" aria-label="Day"><label><input type="checkbox" checked> Gift</label>
      <select aria-label="Country"><option>Chile<option>Nigeria<option value="1">Georgia<option value="2">Georgia</select>
      <input aria-label="Port" list="ports"><datalist id="ports"><option value="OSL">Oslo</datalist><input aria-label="Number" readonly value="7">
      <input aria-label="Born" placeholder="DD.MM.YYYY">`);
    has(await set("Code", "ab"), 'it holds "ab"');
    has(await refuses("not_actionable", "set", "Code", { text: "abcd" }), 'It holds "abc"');
    has(await set("Day", "1 July 2026"), 'it holds "2026-07-01"');
    has(await set("Born", "2026-07-01"), 'it holds "01.07.2026"');
    has(await set("Gift", "no"), /checkbox "Gift"$/m);
    await refuses("bad_argument", "set", "Gift", { text: "maybe" });
    await refuses("not_found", "set", "Country", { text: "Niger" });
    has(await refuses("ambiguous", "set", "Country", { text: "Georgia" }), '"1", "2"');
    has(await set("Country", "2"), 'it holds "Georgia"');
    has(await act("select", "Port", { text: "oslo" }), 'it holds "OSL"');
    has(await set("Port", "Ely"), 'it holds "Ely"');
    has(await refuses("not_actionable", "set", "Number", { text: "8" }), "read-only");
  });

  test("a form's button is not pressed to see whether it is a list", async () => {
    await show(`<form onsubmit="out('sent'); return false"><button>Status</button></form>`);
    await refuses("not_actionable", "set", "Status", { text: "Paid" });
    lacks(await call("browser_snapshot"), "sent");
  });

  test("groups of radio buttons and of boxes are set by their options", async () => {
    const group = (type, name, ...labels) =>
      `<fieldset id="${name}"><legend>${name}</legend>${labels.map((label) => `<label><input type="${type}" name="${name}" value="${label}">${label}</label>`).join("")}</fieldset>`;
    await show(`<form onchange="out(new URLSearchParams(new FormData(this)))">
      ${group("radio", "sex", "Female", "Male")}${group("checkbox", "days", "Mon", "Tue", "Wed")}</form>`);
    has(await setBy("#sex", "male"), "Result: sex=Male");
    has(await set("Female", "yes"), "Result: sex=Female");
    has(await setBy("#days", "Mon\nWed"), "Result: sex=Female&days=Mon&days=Wed");
    has(await setBy("#days", "Tue\nWed"), "Result: sex=Female&days=Tue&days=Wed");
  });

  test("a group of a web component is set by its label, though its choices come through a slot", async () => {
    const group = (name, ...labels) =>
      `<div><template shadowrootmode="open"><div role="radiogroup" aria-labelledby="name"><span id="name">${name}</span>
      <slot></slot></div></template>${labels.map((label) => `<p role="radio" aria-checked="false" onclick="ariaChecked = true; out('${name} ${label}')">${label}</p>`).join("")}</div>`;
    await show(group("Plan", "Free", "Team") + group("Support", "None", "Team"));
    has(await set("Support", "Team"), "Result: Support Team");
    has(await set("Plan", "Team"), "Result: Plan Team");
  });

  test("Select2 is searched on the server, and its several values are replaced by set and added to by select", async () => {
    await show(`${SELECT2}<p id="one"><select></select></p><p id="many"><select multiple><option selected>Red<option>Dark red<option>Green<option>Blue</select></p><script>
      $("#one select").select2({ ajax: { url: "/customers", delay: 250 } });
      $("#many select").select2();
      $("select").on("change", ({ target }) => out(String($(target).val()) + "."))</script>`);
    const [one, many] = ["#one", "#many"].map((part) => `${part} [role=combobox]`);
    has(await setBy(one, "Ada Costa"), "Result: 1.");
    has(await setBy(one, "Becker"), "Result: 3.", 'it holds "Bruno Becker"');
    await browsing.client.fails("browser_act", { action: "set", selector: one, text: "Wendy" }, "not_found");
    has(await call("browser_act", { action: "select", selector: many, text: "Red\nBlue" }), "Result: Red,Blue.");
    has(await setBy(many, "Blue\nGreen"), "Result: Green,Blue.", "taken back");
    lacks(await call("browser_snapshot"), ", expanded");
  });

  test("a list with no roles that ignores Escape is closed by a click beside it, and its chosen option is not clicked off", async () => {
    await show(`<div id="box" style="position:relative;width:200px"><div style="cursor:pointer" onclick="menu.hidden = false">Labels</div>
      <div id="menu" hidden style="position:absolute;cursor:pointer;background:#eee" onclick="event.target.closest('p').classList.toggle('checked')">
      <p class="checked"><span>bug</span> <small>It is broken</small><p><span>duplicate</span> <small>The same bug</small><p><span>docs</span></div></div><script>
      onclick = ({ target }) => box.contains(target) || (menu.hidden = true, out([...menu.querySelectorAll(".checked span")].map((span) => span.textContent) + "."))
      </script><style>p { cursor: pointer } #menu { cursor: auto !important }</style>`);
    has(await set("Labels", "bug\ndocs"), "Result: bug,docs.");
    has(await set("Labels", "duplicate"), "Result: duplicate.");
  });

  test("a suggestion of just the text is clicked, other text stays as typed, and a search is left alone", async () => {
    await show(`<input id="town" aria-label="Town"><input type="search" aria-label="Find"><ul id="hints" hidden style="position:absolute;top:30px;width:400px"
      onmousedown="out('picked ' + event.target.textContent); hidden = true"><li>Ely<li>Elyria</ul><script>
      oninput = () => hints.hidden = false; town.onblur = () => hints.hidden = true</script>`);
    const typed = await set("Town", "El");
    has(typed, 'it holds "El"');
    lacks(typed, "picked", "Elyria");
    has(await set("Town", "Ely"), "Result: picked Ely");
    lacks(await set("Find", "Elyria"), "picked Elyria");
  });

  test("a day is found by its month's heading, and one that the calendar lacks is an error", async () => {
    await browsing.client.open(browsing.site.url("/cases/two-month-picker.html"));
    has(await set("Check-in", "April 17, 2027"), "chose 2027-04-17");
    has(await refuses("not_actionable", "set", "Check-in", { text: "2027-05-17" }), "does not go to that month");
  });

  test("a spinner that lacks the word goes back to where it was", async () => {
    await browsing.client.open(browsing.site.url("/cases/named-spinbutton.html"));
    has(await refuses("not_found", "set", "Month", { text: "Mar" }), '"March"');
    has(await call("browser_snapshot"), "RESULT: January");
  });

  test("a number is shared among boxes only if it fills them", async () => {
    await show(
      `<p oninput="out([...children].map(({ value }) => value))"><input aria-label="Phone" maxlength="3"><input maxlength="3"><input maxlength="4"></p>`,
    );
    has(await set("Phone", "202-555-0143"), "Result: 202,555,0143");
    await refuses("not_actionable", "set", "Phone", { text: "20255" });
  });

  test("a virtual grid is scrolled to rows that it did not draw, and takes clicks with modifiers", async () => {
    await show(`<div id="grid" style="height:300px"></div><script src="/ag-grid-community/dist/ag-grid-community.min.js"></script><script>
      agGrid.createGrid(grid, { columnDefs: [{ field: "order" }], rowData: Array.from({ length: 500 }, (_, row) => ({ order: "Order " + (1000 + row) })), rowBuffer: 0,
        rowSelection: { mode: "multiRow", enableClickSelection: true, checkboxes: false, headerCheckbox: false },
        onSelectionChanged: ({ api }) => out(api.getSelectedRows().map(({ order }) => order.slice(-2)) + ".") })</script>`);
    await call("browser_wait", { text: "Order 1001" });
    await act("click", "Order 1001");
    await act("click", "Order 1003", { modifiers: "ControlOrMeta" });
    await call("browser_wait", { text: "Result: 01,03." });
    has(await call("browser_scroll", { label: "Order 1003" }), "Order 1009");
  });

  test("a click is held for as long as asked", async () => {
    await show(
      `<button onpointerdown="this.at = Date.now()" onpointerup="out(Date.now() - this.at >= 550 ? 'held' : 'tapped')">Hold</button>`,
    );
    has(await act("click", "Hold", { holdMs: 600 }), "Result: held");
  });
}
