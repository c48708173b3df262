// One document's share of a survey: all that a decider is told about a page.

import { FRAME_ID, markFrame } from "../base/handles.js";
import { closest } from "../base/queries.js";
import { cut, tidy } from "../base/text.js";
import { holds, pageRoot } from "../base/tree.js";
import { BlockReader } from "./blocks.js";
import { heldItems } from "./conduct.js";
import { describeControl } from "./controls.js";
import { FactFinder } from "./facts.js";
import { textsAround } from "./items.js";
import { textOf } from "./listing.js";
import { openModal } from "./overlays.js";
import { anchorTarget, mainPane } from "./panes.js";
import { MarkdownWriter } from "./reading.js";
import { Sight, visibleText } from "./sight.js";
/** @import { FrameMark } from "../base/handles.js" */
/** @import { Block } from "./blocks.js" */

const MOST_PASSAGES = 600;
const LEGEND_LEVEL = 7;
/** Rows are read for this many controls, since that is slow. */
const MOST_ITEMS = 1500;

/** Every control of this document with its facts, and the frames between them. */
export function surveyDocument() {
  const sight = new Sight();
  const finder = new FactFinder(sight);
  /** @type {(Protocol.Control | FrameMark)[]} */
  const entries = [];
  /** @type {{level: number, text: string}[]} */
  const headings = [];
  /** @type {string | undefined} */
  let section;
  /** The headings that are in force, by level. A legend comes last. @type {string[]} */
  const trail = [];
  /** @type {string | undefined} */
  let outerSection;
  /** @type {string[]} */
  const passages = [];
  /** @type {{element: Element, name: string, facts: Protocol.Facts}[]} */
  const described = [];
  const modal = openModal(sight);
  /** @type {string | undefined} */
  let anchor;
  const reader = new BlockReader(sight, (block) => {
    if (block.frame) entries.push({ ...markFrame(block.frame), floating: modal !== null || finder.floats(block.look) });
    const titles = block.level > 0 || block.look?.element.localName === "legend";
    const title = titles && cut(textOf(block), 120);
    if (title) {
      trail.length = block.level || LEGEND_LEVEL;
      [section, outerSection] = [title, trail.findLast(Boolean)];
      trail.push(title);
    }
    if (block.level && section && (headings.length < 12 || (block.level === 1 && headings.length < 24)))
      headings.push({ level: block.level, text: section });
    if (block.marked) anchor ??= cut(textOf(block), 200);
    const context = block.controls.length > 0 ? contextInSurvey(block, sight) : undefined;
    for (const { element, role, look, text } of block.controls) {
      const facts = Object.assign(finder.about(element, role, look), { section, outerSection, context });
      const control = Object.assign(describeControl(element, role, sight, text), { facts });
      const held = heldItems(element, facts, sight);
      if (held.length > 0) facts.holds = held;
      entries.push(control);
      described.push({ element, name: control.name, facts });
    }
    if (block.worded || block.level > 0 || block.cells) {
      // Toasts tend to stand last, so a long page loses its middle.
      if (passages.length === MOST_PASSAGES) passages.splice(MOST_PASSAGES / 2, MOST_PASSAGES / 4);
      passages.push(cut(textOf(block), 300));
    }
  });
  reader.mark = anchorTarget();
  reader.read(modal ?? pageRoot());
  addItems(described, sight);
  if (FRAME_ID !== 0) {
    const text = visibleText(pageRoot(), sight, 300);
    return { entries, headings: [], text, passages: [], wasRedirected: false, canScrollDown: false };
  }

  const main = headings.find(({ level }) => level === 1);
  const pane = mainPane(false);
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return {
    entries,
    headings: [...(main ? [main] : []), ...headings.filter((heading) => heading !== main)]
      .slice(0, 12)
      .map(({ text }) => text),
    anchor,
    text: mainText(modal, sight),
    passages,
    wasRedirected: (load?.redirectCount ?? 0) > 0,
    canScrollDown: pane.scrollTop + pane.clientHeight < pane.scrollHeight - 2,
  };
}

/**
 * A link needs its row only if its label is not its own, or if it may be a command.
 * @param {{element: Element, name: string, facts: Protocol.Facts}[]} controls
 * @param {Sight} sight
 */
function addItems(controls, sight) {
  const namesakes = Map.groupBy(controls, ({ name }) => name);
  const isSmallPage = controls.length <= MOST_ITEMS / 5;
  const needy = controls.filter(({ name, facts }) => isSmallPage || facts.kind !== "link" || namesakes.get(name)?.[1]);
  for (const { element, facts } of needy.slice(0, MOST_ITEMS)) {
    const item = facts.landmark === "navigation" ? [] : textsAround(element, sight);
    if (item.length > 0) facts.item = item;
  }
}

/**
 * @param {Block} block
 * @param {Sight} sight
 */
function contextInSurvey(block, sight) {
  if (block.worded || block.cells) return tidy(block.text, 160);
  const definition = closest(block.look?.element, "dt")?.nextElementSibling;
  return definition?.localName === "dd" && !definition.querySelector("dl")
    ? visibleText(definition, sight, 160)
    : undefined;
}

/**
 * @param {Element | null} modal
 * @param {Sight} sight
 */
function mainText(modal, sight) {
  const anchor = modal ? null : anchorTarget();
  const main = [...document.querySelectorAll("main, [role=main]")].find((element) => sight.shows(element));
  const root = modal ?? (main && (!anchor || holds(main, anchor)) ? main : pageRoot());
  const writer = new MarkdownWriter(sight, { length: 2000, anchor, values: false });
  writer.write(root);
  const pieces = writer.finish();
  const from = pieces.findIndex((piece) => typeof piece !== "string" && piece.kind === "anchor");
  return cut(
    pieces
      .slice(from + 1)
      .filter((piece) => typeof piece === "string")
      .join("")
      .trim(),
    2000,
  );
}
