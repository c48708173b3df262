// set and replace in fields and in the real Monaco and CodeMirror, with trusted and with synthetic input.

import { before, test } from "node:test";

import { has, lacks } from "../support/index.js";
import { serveBundle, servePackage } from "../support/libraries.js";

const MONACO = `<script src="/monaco-editor/min/vs/loader.js"></script><script>
  require.config({ paths: { vs: "/monaco-editor/min/vs" } });
  require(["vs/editor/editor.main"], () => showEditor("monaco"))</script>`;

export function editorTests(browsing) {
  const { show, act, refuses, call } = browsing;

  before(async () => {
    await serveBundle(browsing.site, "editors.jsx");
    servePackage(browsing.site, "monaco-editor/min");
  });

  async function showEditor(library) {
    const start = library === "monaco" ? MONACO : `<script>showEditor("${library}")</script>`;
    await show(`<link rel="stylesheet" href="/editors.css"><button>Save</button><div id="editor" style="height:300px"></div>
      <script src="/editors.js"></script>${start}`);
    await call("browser_wait", {
      selector: "#editor :is(.view-lines, .cm-content, .CodeMirror-code)",
      timeoutMs: 30_000,
    });
  }

  for (const library of ["monaco", "codemirror", "codemirror5"]) {
    test(`${library} has one passage replaced in a line that it does not draw, and takes text exactly`, async () => {
      await showEditor(library);
      await refuses("ambiguous", "replace", "Source", { find: "LIMIT_25", text: "x" });
      await refuses("not_found", "replace", "Source", { find: "LIMIT_300", text: "x" });
      await act("replace", "Source", { find: "_250 = (2500)", text: "_250 = [$&]" });
      await call("browser_act", { action: "replace", find: "(2990)", text: "0" });
      has(await act("click", "Save"), String.raw`301 lines, new: ["··LIMIT_250 = [$&] ","\tLIMIT_299 = 0 "]`);
      await act("set", "Source", { text: "if (a) {\n  <b>'c\n}" });
      has(await act("click", "Save"), `3 lines, new: ["if (a) {","··<b>'c","}"]`);
      lacks(await act("type", "Source", { text: "f(<i>" }), "does not hold exactly");
      has(await act("click", "Save"), `1 lines, new: ["f(<i>"]`);
      await act("set", "Source", { text: "" });
      has(await act("click", "Save"), `1 lines, new: [""]`);
    });
  }

  test("Monaco is scrolled with the wheel", async () => {
    await showEditor("monaco");
    has(await call("browser_scroll", { label: "Source" }), "with the wheel", "LIMIT_18");
  });

  test("a passage of a field is replaced, and its spaces and line ends stay", async () => {
    await show(`<textarea aria-label="Notes" oninput="out(encodeURI(value))">a: 30\n\n\tb: 300 </textarea><input aria-label="Title" value="b: 300">
      <input type="email" aria-label="Mail" value="ada@old.test"><input type="password" aria-label="Password" value="sesame">`);
    has(await refuses("ambiguous", "replace", "Notes", { find: ": 30", text: ": 60" }), "2 times");
    has(
      await call("browser_act", { action: "replace", find: "a: 30", text: "a: 6\n0" }),
      "Result: a:%206%0A0%0A%0A%09b:%20300%20",
    );
    has(
      await browsing.client.fails("browser_act", { action: "replace", find: "b: 300", text: "" }, "ambiguous"),
      '"Notes"',
      '"Title"',
    );
    has(await act("replace", "Title", { find: "b: ", text: "" }), 'textbox "Title" = "300"');
    has(await act("replace", "Mail", { find: "old", text: "new" }), '"ada@new.test"');
    await refuses("not_actionable", "replace", "Password", { find: "ses", text: "x" });
  });

  test("a replacement keeps rich text's formatting, and one that the field cuts short is an error", async () => {
    await show(`<div contenteditable aria-label="Body" oninput="out(innerHTML)"><p>It is <b>35</b> euros.</p><p><i>Ask</i></p></div>
      <input aria-label="Code" maxlength="4" value="AB-1">`);
    has(
      await act("replace", "Body", { find: "is 35 euros", text: "is 45 euros" }),
      "<p>It is <b>45</b> euros.</p><p><i>Ask</i></p>",
    );
    await refuses("not_actionable", "replace", "Code", { find: "1", text: "123" });
  });

  test("a textarea that closes brackets gets the text as it is, and a trap for robots is no editor", async () => {
    const reply =
      await show(`<textarea aria-label="Query" onkeydown="if (event.key === '(') setRangeText(')')"></textarea>
      <div><p>Thank you</p><textarea aria-label="Trap" style="position:absolute;opacity:0"></textarea></div>`);
    lacks(reply, "Trap");
    has(await act("set", "Query", { text: "f(x)" }), 'it holds "f(x)"');
  });
}
