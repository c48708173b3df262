// What the pointer and single keys must do, with trusted and with synthetic input.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { has, lacks, refOf } from "../support/index.js";

const GO = `onclick="out('hit')"`;

export function pointingTests(browsing) {
  const { show, page, act, refuses, call } = browsing;

  const hardToHit = {
    "below the fold": `<div style="height:4000px"></div><button ${GO}>Go</button>`,
    "in a pane that is scrolled away": `<div style="height:100px;overflow:auto"><div style="height:900px"></div><button ${GO}>Go</button></div>`,
    "under a sticky bar": `<div style="position:fixed;inset:0 0 auto;height:120px;background:#eee">Bar</div><div style="height:1000px"></div>
      <button ${GO}>Go</button><div style="height:3000px"></div><script>scrollTo(0, 980)</script>`,
    "across a line break": `<p style="width:20ch;font:16px/3 monospace">aaaaaaaaaaaaaaaa <a href="#" aria-label="Go" ${GO}>bb cc</a> dddddddddddddddd</p>`,
    "that is still moving": `<style>@keyframes in { from { translate: 900px } }</style><button style="animation:in .7s linear" ${GO}>Go</button>`,
    "that shifts as the pointer arrives": `<button id="go" style="margin:300px 0 0 700px" ${GO}>Go</button>
      <script>go.addEventListener("pointerover", () => go.insertAdjacentHTML("beforebegin", \`<div style="height:400px" onclick="document.body.remove()"></div>\`), { once: true })</script>`,
    "that shifts while the button is down": `<button id="go" ${GO}>Go</button><script>let first = true;
      go.onmousedown = () => first && document.addEventListener("mousedown", () => addEventListener("mousedown", () => (first = false, go.style.marginTop = "99px"), { once: true }), { once: true })</script>`,
    "that is half covered": `<button style="width:300px" ${GO}>Go</button><div style="position:absolute;inset:0 auto auto 0;width:230px;height:60px"></div>`,
    "around a button of its own": `<div ${GO} aria-label="Go" style="width:200px;text-align:center">Row <button onclick="event.stopPropagation();out('inner')">Inner</button> end</div>`,
    "in a closed shadow root": `<div id="host"></div><script>host.attachShadow({ mode: "closed" }).innerHTML = \`<button ${GO}>Go</button>\`</script>`,
  };
  for (const [where, html] of Object.entries(hardToHit)) {
    test(`a click lands on an element ${where}`, async () => {
      await show(html);
      has(await act("click", "Go"), "Result: hit");
    });
  }

  test("a click lands in a frame of another site, below the fold of both", async () => {
    const inner = page(`<div style="height:900px"></div><button ${GO}>Go</button>`, "other.test");
    await show(
      `<div style="height:2000px"></div><iframe src="${inner}" style="border:9px solid;padding:7px"></iframe>`,
    );
    has(await act("click", "Go"), "Result: hit");
  });

  test("a cover is named with its ref, even one over the element's frame", async () => {
    const inner = page(`<button ${GO}>Go</button>`, "other.test");
    await show(
      `<iframe src="${inner}"></iframe><div style="position:fixed;inset:0">Cookies? <button onclick="parentNode.remove()">Decline</button></div>`,
    );
    const refusal = await refuses("not_actionable", "click", "Go");
    has(refusal, /^e\d+ text "Cookies\? Decline"/m);
    await call("browser_act", { action: "click", ref: refOf(refusal, "Decline", "button") });
    has(await act("click", "Go"), "Result: hit");
  });

  test("what is disabled, hidden, inert, missing or ambiguous is refused", async () => {
    await show(`<button disabled>Off</button><button hidden id="hidden">Hidden</button><div inert><button id="inert">Inert</button></div>
      <p>Ann <button>Edit</button><p>Bob <button>Edit</button>`);
    has(await refuses("not_actionable", "click", "Off"), "disabled");
    has(await refuses("not_actionable", "click", undefined, { selector: "#hidden" }), "not visible");
    has(await refuses("not_actionable", "click", undefined, { selector: "#inert" }), "inert");
    await refuses("not_found", "click", "Nowhere");
    await refuses("bad_argument", "click", undefined, { selector: "p >" });
    has(await refuses("ambiguous", "click", "Edit"), /button "Edit"\n +nth 1 in "Ann Edit"\ne\d+ button "Edit"/);
  });

  test("a click is the whole sequence of events", async () => {
    await show(`<button id="go">Go</button><script>const seen = [];
      for (const type of "pointerover mouseenter pointerdown mousedown focus pointerup mouseup click".split(" "))
        go.addEventListener(type, () => { seen.includes(type) || seen.push(type); out(seen.join(" ")); });</script>`);
    has(await act("click", "Go"), "pointerover mouseenter pointerdown mousedown focus pointerup mouseup click");
  });

  test("double click, right click, hover and repeat", async () => {
    await show(`<button ondblclick="out('double')">Two</button><button oncontextmenu="out('menu');return false">Right</button>
      <button onmouseenter="out('over')">Over</button><button onclick="out(++this.value)" ondblclick="this.textContent='Doubled'" value="0">More</button>`);
    has(await act("double_click", "Two"), "Result: double");
    has(await act("right_click", "Right"), "Result: menu");
    has(await act("hover", "Over"), "Result: over");
    const repeated = await act("click", "More", { repeat: 5 });
    has(repeated, "Result: 5");
    lacks(repeated, "Doubled");
  });

  test("coordinates reach a canvas, and into a frame", async () => {
    const inner = page(
      `<body style="margin:0;height:100px" onclick="out('frame ' + event.clientX + ',' + event.clientY)">`,
      "other.test",
    );
    await show(`<body style="margin:0"><canvas style="display:block" width="200" height="100" onclick="out(event.offsetX + ',' + event.offsetY)"></canvas>
      <iframe src="${inner}" style="border:10px solid"></iframe>`);
    has(await act("click", undefined, { x: 30, y: 40 }), "Result: 30,40");
    has(await act("click", undefined, { x: 30, y: 140 }), "Result: frame 20,30");
    has(await refuses("bad_argument", "click", undefined, { x: 30, y: 9000 }), "outside the viewport");
  });

  test("check and uncheck reach the state, or fail", async () => {
    await show(`<label><input type="checkbox" style="display:none"><span>Styled</span></label> <label><input type="checkbox" onclick="return false">Stuck</label>
      <label><input type="radio" checked>Only</label> <div role="switch" aria-checked="false" onclick="this.ariaChecked = this.ariaChecked !== 'true'">Dark</div>`);
    has(await act("check", "Styled"), 'checkbox "Styled", checked');
    has(await act("check", "Styled"), "already checked");
    lacks(await act("uncheck", "Styled"), ", checked");
    has(await act("check", "Dark"), 'switch "Dark", checked');
    has(await refuses("not_actionable", "check", "Stuck"), "still not checked");
    await refuses("not_actionable", "uncheck", "Only");
  });

  test("keys have their usual effects", async () => {
    await show(`<input aria-label="One" value="abc"><input aria-label="Two" onfocus="out('second')"><input type="range" aria-label="Level" value="5">
      <button onclick="box.showModal()">Open</button><dialog id="box" onclose="out('closed')">Hello</dialog>
      <script>onkeydown = (event) => { if (event.ctrlKey && event.key === "k") { event.preventDefault(); out("shortcut " + event.code + " " + event.keyCode); } }</script>`);
    await act("press", "One", { text: "ControlOrMeta+A" });
    has(await act("press", undefined, { text: "x" }), 'textbox "One" = "x"');
    has(await act("press", undefined, { text: "tab" }), "Result: second");
    has(await act("press", undefined, { text: "ctrl+K" }), "Result: shortcut KeyK 75");
    has(await act("press", "Level", { text: "ArrowRight", repeat: 3 }), '= "8"');
    has(await act("press", "Open", { text: "Enter" }), "<<modal dialog>>");
    lacks(await act("press", undefined, { text: "Escape" }), "Nothing changed");
    await refuses("bad_argument", "press", undefined, { text: "hello world" });
  });

  test("dragging works by pointer and by HTML5 drag and drop", async () => {
    await show(`<div id="knob" style="cursor:grab;width:60px">Knob</div><div draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</div>
      <div style="height:1500px"></div><div aria-label="Bin" tabindex="0" style="height:80px" ondragover="return false" ondrop="out(event.dataTransfer.getData('text/plain'));return false">Bin</div>
      <script>knob.onmousedown = () => { onmouseup = (event) => { onmouseup = null; out("let go at " + event.clientX + "," + event.clientY); }; return false; }</script>`);
    has(await act("drag", "Knob", { toX: 300, toY: 200 }), "Result: let go at 300,200");
    has(await act("drag", "Card", { to: await browsing.client.ref("Bin") }), "Result: card 7");
  });

  test("files reach inputs, the buttons in front of them and drop zones", async () => {
    const paths = ["a.txt", "b.txt"].map((name) => join(browsing.foxhand.cwd, name));
    for (const path of paths) await writeFile(path, "hi");
    await show(`<script>const got = async (files) => out([...files].map((file) => file.name) + " " + await files[0].text())</script>
      <input type="file" aria-label="One" onchange="got(files)"><label>Many<input type="file" multiple hidden onchange="got(files)"></label>
      <button onclick="const input = document.createElement('input'); input.type = 'file'; input.onchange = () => got(input.files); input.click()">Pick</button>
      <div style="height:80px" ondragover="return false" ondrop="got(event.dataTransfer.files);return false">Drop here</div><button>Other</button>`);
    const upload = (label, given) => call("browser_upload", { label, paths: given });
    has(await upload("One", [paths[0]]), "Result: a.txt hi");
    has(await upload("Many", paths), "Result: a.txt,b.txt hi");
    has(await upload("Pick", [paths[1]]), "Result: b.txt hi");
    has(await upload("Drop here", paths), "Result: a.txt,b.txt hi");
    has(await act("click", "Pick"), "browser_upload");
    has(await act("click", "One"), "browser_upload");
    await browsing.client.fails("browser_upload", { label: "One", paths }, "bad_argument");
    await browsing.client.fails("browser_upload", { label: "Other", paths }, "not_actionable");
  });

  test("an action leaves no trace in the page", async () => {
    await show(`<button>Go</button><script>const state = () => [setTimeout, clearTimeout, confirm, open, Object.keys(window).length, Object.keys(HTMLInputElement.prototype).length, document.querySelector("button").outerHTML];
      const first = state(); addEventListener("hashchange", () => out(state().every((part, index) => part === first[index]) ? "clean" : "marked"))</script>`);
    await act("click", "Go");
    const [url] = /http\S+/.exec(await call("browser_snapshot"));
    has(await browsing.client.open(`${url}#check`), "Result: clean");
  });
}
