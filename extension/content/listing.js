// Turns blocks into a snapshot's lines.

const LINE_LIMIT = 300;

/** @typedef {Protocol.Line | FrameMark} OutlineItem */

/** Takes blocks until a limit is reached. */
class Listing {
  /** @type {OutlineItem[]} */
  items = [];
  controls = 0;
  characters = 0;
  /** The controls that were read and did not fit. */
  overflow = 0;
  full = false;
  #here = { origin: location.origin, anchors: `${location.origin}${location.pathname}#` };

  /**
   * @param {Sight} sight
   * @param {number} limit
   * @param {number} maxChars
   */
  constructor(sight, limit, maxChars) {
    this.sight = sight;
    this.limit = limit;
    this.maxChars = maxChars;
  }

  /**
   * @param {Block} block
   * @param {number} [from] How many of its controls to leave out.
   */
  add(block, from = 0) {
    if (this.characters >= this.maxChars || (this.controls >= this.limit && block.controls.length > 0)) this.full = true;
    const sightings = this.full ? [] : block.controls.slice(from, from + this.limit - this.controls);
    this.overflow += block.controls.length - from - sightings.length;
    if (this.full) return false;
    if (block.frame) this.items.push(markFrame(block.frame));

    const controls = sightings.map(({ element, role, text }) => describeControl(element, role, this.sight, text));
    const text = block.level || saysMoreThan(block, sightings, controls) ? textOf(block) : "";
    const previous = this.items.at(-1);
    if (!text && previous?.kind === "text" && controls.length > 0 && isLabelOf(previous.text, controls[0])) this.items.pop();
    if (text) this.items.push(block.level ? { kind: "heading", level: block.level, text } : { kind: "text", text });
    this.characters += text.length + 1;
    for (const control of controls) {
      this.items.push({ kind: "control", control, nested: text !== "" && !block.level });
      this.characters += renderedLength(control, this.#here);
    }
    this.controls += controls.length;
    this.full = this.overflow > 0;
    return !this.full;
  }
}

/** @param {Block} block */
function textOf(block) {
  if (block.cells?.length) return cut(block.cells.join(" | ").replace(/(?: \| )+$/, ""), ROW_TEXT);
  // A heading's permalink sign is no part of it.
  return block.level ? tidy(block.text, LINE_LIMIT).replace(/\s*[¶§]$/, "") : tidy(block.text, LINE_LIMIT);
}

/**
 * @param {string} text
 * @param {Protocol.Control} control
 */
function isLabelOf(text, { role, name }) {
  return role !== "link" && role !== "button" && !INFERRED_ROLES.has(role) && text.replace(/\s*[:*]+$/, "") === name;
}

/**
 * Whether the block's text holds anything that the lines of its controls do not.
 * @param {Block} block
 * @param {Sighting[]} sightings
 * @param {Protocol.Control[]} controls
 */
function saysMoreThan(block, sightings, controls) {
  if (block.worded) return controls.length !== 1 || !isLabelOf(tidy(block.text, LINE_LIMIT), controls[0]);
  return sightings.some(({ text }, index) => {
    const { name, value } = controls[index];
    if (text === name || !hasWords(text)) return false;
    const shown = fold(text.slice(0, 2000)).replaceAll(" ", "");
    const told = fold(`${name}${value ?? ""}`).replaceAll(" ", "");
    return name.endsWith("…") ? shown.length > NAME_LIMIT * 1.5 && shown.length < 1900 : !told.includes(shown) && !shown.includes(told.replace("×", ""));
  });
}

/**
 * @param {Protocol.Control} control
 * @param {{origin: string, anchors: string}} here How the addresses begin that are shown shortened.
 */
function renderedLength({ role, name, href = "", value, options, states, problem }, { origin, anchors }) {
  const address = href.length - (href.startsWith(anchors) ? anchors.length - 1 : href.startsWith(origin) ? origin.length : 0);
  return 12 + role.length + name.length + Math.min(address, 200) + (value?.length ?? 0) + (problem?.length ?? 0) + `${options}${states}`.length;
}
