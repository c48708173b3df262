// What a picture of this document must not show.

import { queryEverywhere, visitTexts } from "../base/queries.js";
import { isCardNumber } from "../base/text.js";
import { pageRoot } from "../base/tree.js";
import { editorSurface } from "./editors.js";
import { isTextField } from "./forms.js";
import { isSecret } from "./secrets.js";
import { Sight } from "./sight.js";

const ENTRIES = "input, textarea, select, [contenteditable]:not([contenteditable=false]), [role=combobox]";
const PICKED = "select, input:is([type=date], [type=time], [type=datetime-local], [type=month], [type=week])";
const MOST_TEXTS_SEARCHED = 20_000;

/**
 * Boxes in the viewport. A password's dots give nothing away, and stay.
 * @param {{stored: boolean}} request A picture that the history stores shows no field's contents, and no frame.
 */
export function areasToCover({ stored }) {
  const sight = new Sight();
  const fields = queryEverywhere(ENTRIES);
  const secrets = fields.filter((field) => isSecret(field) && Reflect.get(field, "value"));
  const holdsEntry = (/** @type {Element} */ field) =>
    field.localName !== "input" || field.matches(PICKED) || isTextField(field);
  const covered = stored
    ? [...fields.filter(holdsEntry), ...queryEverywhere("iframe, frame, object, embed")]
    : secrets.filter((field) => !field.matches("[type=password]"));
  const boxes = covered.map((element) => (editorSurface(element, sight) ?? element).getBoundingClientRect());
  if (stored || secrets.length > 0)
    boxes.push(
      ...echoesOf(
        secrets.map((field) => Reflect.get(field, "value")),
        stored,
      ),
    );
  return boxes.filter(({ width }) => width > 0).map(({ x, y, width, height }) => ({ x, y, width, height }));
}

/**
 * Where the page's text repeats one of these values.
 * @param {string[]} values
 * @param {boolean} withCards Any card number counts too.
 */
function echoesOf(values, withCards) {
  const joined = (/** @type {string} */ text) => text.replace(/[\s-]/g, "");
  const sought = values.map(joined).filter((value) => value.length > 2);
  /** @type {DOMRect[]} */
  const boxes = [];
  let count = 0;
  visitTexts(
    pageRoot(),
    (node) => {
      const text = joined(node.data);
      const hasCard = withCards && text.match(/\d{13,19}/g)?.some(isCardNumber);
      if (hasCard || sought.some((value) => text.includes(value))) {
        const range = new Range();
        range.selectNode(node);
        boxes.push(...range.getClientRects());
      }
      return !text || ++count < MOST_TEXTS_SEARCHED;
    },
    "style",
  );
  return boxes;
}
