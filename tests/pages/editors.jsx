// Real code editors, each with a file too long to be drawn whole. "Save" shows how the text differs from that file.

import { html } from "@codemirror/lang-html";
import { basicSetup, EditorView } from "codemirror";
import CodeMirror5 from "codemirror5";
import "codemirror5/addon/edit/closebrackets.js";
import "codemirror5/lib/codemirror.css";

const FILE =
  Array.from({ length: 300 }, (_, line) => `${line % 2 ? "\t" : "  "}LIMIT_${line} = (${line * 10}) `).join("\n") +
  "\n";

/** Each makes an editor in an element, and returns how to get its text. */
const EDITORS = {
  monaco(parent) {
    const editor = window.monaco.editor.create(parent, { value: FILE, language: "python", ariaLabel: "Source" });
    return () => editor.getValue();
  },
  codemirror(parent) {
    const extensions = [
      basicSetup,
      html(),
      EditorView.contentAttributes.of({ "aria-label": "Source" }),
      EditorView.theme({ "&": { height: "300px" } }),
    ];
    const view = new EditorView({ doc: FILE, extensions, parent });
    return () => view.state.doc.toString();
  },
  codemirror5(parent) {
    const editor = CodeMirror5(parent, {
      value: FILE,
      lineNumbers: true,
      autoCloseBrackets: true,
      screenReaderLabel: "Source",
    });
    return () => editor.getValue();
  },
};

window.showEditor = (library) => {
  const textOf = EDITORS[library](document.querySelector("#editor"));
  document.querySelector("button").onclick = () => {
    const [before, after] = [FILE, textOf()].map((text) => text.split("\n"));
    window.out(
      `${after.length} lines, new: ${JSON.stringify(after.filter((line, index) => line !== before[index])).replaceAll("  ", "··")}`,
    );
  };
};
