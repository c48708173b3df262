// Finds one passage of a field or a rich-text editor, and selects it.

import { elementFor, elementIfPresent, markFrame, Refusal } from "../base/handles.js";
import { queryEverywhere } from "../base/queries.js";
import { walkTree } from "../base/tree.js";
import { isCodeEditor } from "../see/editors.js";
import { FIELDS, isTextField, takesText } from "../see/forms.js";
import { drawnAs, isEditingHost } from "../see/roles.js";
import { describeElement } from "../see/controls.js";
import { isSecret } from "../see/secrets.js";
import { Sight } from "../see/sight.js";
import { notActionable } from "../find/aim.js";
import { framesInSight } from "../find/search.js";
import { changeOf, whyNotOnce } from "./replacement.js";

/**
 * A field's text with a line end after each block, and where each text node begins in it.
 * @param {Element} field
 */
function flatten(field) {
  /** @type {{node: Text, at: number}[]} */
  const pieces = [];
  if (isTextField(field)) return { text: field.value, pieces };
  let text = "";
  const endLine = () => void (text && !text.endsWith("\n") && (text += "\n"));
  walkTree(field, false, {
    enter(element, tag) {
      const { display } = getComputedStyle(element);
      if (display === "none") return null;
      const breaks = tag === "br" || !/^inline|contents/.test(display);
      if (breaks) endLine();
      return breaks;
    },
    text(node) {
      pieces.push({ node, at: text.length });
      text += node.data.replaceAll("\u00a0", " ");
    },
    leave: (breaks) => void (breaks && endLine()),
  });
  return { text, pieces };
}

/**
 * @param {{node: Protocol.NodeId}} request
 * @returns {string | null} Null if the field is gone.
 */
export function fieldText({ node }) {
  const field = elementIfPresent(node);
  return field && flatten(field).text;
}

/**
 * Works out the least that has to be typed, so that the formatting of the rest stays.
 * @param {{node: Protocol.NodeId, find: string, text: string}} request
 */
export function planReplacement({ node, find, text }) {
  const field = elementFor(node);
  // Each answer would tell a little of the secret.
  if (isSecret(field))
    throw notActionable(field, "A secret is not changed in parts.", "Use set, with the whole value.");
  const held = flatten(field).text;
  const refusal = whyNotOnce(held, find);
  if (refusal) throw new Refusal(...refusal);
  const isSelectable = !isTextField(field) || field.selectionStart !== null;
  return { ...changeOf(held, find, text), isSelectable };
}

/** @param {{node: Protocol.NodeId, start: number, end: number}} request */
export function selectPassage({ node, start, end }) {
  const field = elementFor(node);
  if (isTextField(field)) return field.setSelectionRange(start, end);
  const { pieces } = flatten(field);
  const last = pieces.findLast(({ at }) => at < end) ?? pieces[0];
  const first = start === end ? last : (pieces.findLast(({ at }) => at <= start) ?? pieces[0]);
  const offset = (/** @type {typeof last} */ piece, /** @type {number} */ place) =>
    Math.min(piece.node.length, place - piece.at);
  getSelection()?.setBaseAndExtent(first.node, offset(first, start), last.node, offset(last, end));
}

/**
 * The fields that hold a passage, and the code editors, which may hold it in lines that they do not draw.
 * @param {{find: string}} request
 */
export function fieldsHolding({ find }) {
  const sight = new Sight();
  const fields = queryEverywhere(FIELDS).filter(
    (field) =>
      takesText(field) && (isTextField(field) || isEditingHost(field)) && !isSecret(field) && drawnAs(field, sight),
  );
  const described = (/** @type {Element} */ field) => describeElement(field, sight);
  return {
    frames: framesInSight(sight).map(markFrame),
    holding: fields.filter((field) => flatten(field).text.includes(find)).map(described),
    editors: fields.filter((field) => isCodeEditor(field, sight)).map(described),
  };
}
