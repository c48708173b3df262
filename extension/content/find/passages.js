// The passages of a document that hold some words.

import { markFrame } from "../base/handles.js";
import { closest } from "../base/queries.js";
import { tidy } from "../base/text.js";
import { pageRoot } from "../base/tree.js";
import { holdsWords } from "../base/words.js";
import { BlockReader } from "../see/blocks.js";
import { nativeName } from "../see/names.js";
import { Sight } from "../see/sight.js";
import { isValueRole } from "./suitability.js";
/** @import { FrameMark } from "../base/handles.js" */

const EDITORS = "[role=textbox], [role=code], .CodeMirror, .cm-editor, .monaco-editor, .ace_editor";
const MOST_PASSAGES_FOUND = 1000;

/** @param {Protocol.FindPassages} request */
export function passagesHolding({ words, messages }) {
  /** @type {string[]} */
  const passages = [];
  /** @type {FrameMark[]} */
  const frames = [];
  new BlockReader(new Sight(), (block) => {
    if (block.frame) frames.push(markFrame(block.frame));
    const holder = block.look?.element;
    if (!holder || Reflect.get(holder, "isContentEditable") || closest(holder, EDITORS)) return true;
    let text = block.cells?.join(" ") ?? block.text;
    for (const { element, role, text: own } of block.controls) {
      if (element.localName === "input" && role === "button") text += ` ${nativeName(element, "input")}`;
      else if (own.trim() && isValueRole(role)) text = text.replace(own.trim(), " ");
    }
    if (holdsWords(text, words)) passages.push(tidy(text, 2000));
    return passages.length < MOST_PASSAGES_FOUND;
  }).read(pageRoot());
  return { passages, frames, messages: messages.filter((message) => holdsWords(message, words)) };
}
