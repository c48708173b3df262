// States that a page shows and does not declare: a switch made of boxes, and a choice that only a class marks.

import { dom } from "../base/dom.js";
import { closest } from "../base/queries.js";
import { saysOn } from "../base/text.js";
import { endsInWord } from "./identifiers.js";

const CHOSEN_WORDS = /^(?:active|selected|current|checked|chosen|picked|pressed|on)$/;
const MAY_BE_CHOSEN = `:is(${["active", "selected", "current"].map((word) => `[class*=${word} i]`).join()})`;
/** Links are many, so only these are looked at. */
export const MAY_BE_CHOSEN_LINK = `${MAY_BE_CHOSEN}, ${MAY_BE_CHOSEN} > :only-child`;

/**
 * Whether a wordless control is drawn as a switch or a checkbox.
 * @param {Element} element
 * @returns {"switch" | "checkbox" | ""}
 */
export function drawnToggle(element) {
  const { width, height } = dom.box(element);
  if (width > 100 || height > 50 || height < 8 || !/^\s*(?:on|off|[✓✔])?\s*$/i.test(element.textContent ?? ""))
    return "";
  if (element.matches("[aria-expanded], [aria-haspopup], [aria-pressed], input")) return "";
  const classes = element.getAttribute("class");
  if (width < height * 1.4) return endsInWord(classes, /^checkbox$/) ? "checkbox" : "";
  const isNamed = endsInWord(classes, /^(?:switch|toggle)$/) && !element.querySelector("svg, img");
  const isPill = parseFloat(getComputedStyle(element).borderTopLeftRadius) >= height / 3;
  return isNamed || (isPill && knobSide(element) !== null) ? "switch" : "";
}

/**
 * Whether the square or round knob of a switch is at its far end; null if there is none.
 * @param {Element} track
 */
function knobSide(track) {
  const { x, width, height } = track.getBoundingClientRect();
  const knob = [...track.querySelectorAll("div, span, i, b")]
    .map((part) => part.getBoundingClientRect())
    .find((box) => box.height > height / 2 && Math.abs(box.width - box.height) < 3);
  const offCentre = knob ? knob.x + knob.width / 2 - (x + width / 2) : 0;
  if (Math.abs(offCentre) < width / 10) return null;
  return offCentre > 0 === (getComputedStyle(track).direction === "ltr");
}

/**
 * Whether a drawn switch or checkbox is on. Its markup comes first, since a knob takes time to slide.
 * @param {Element} toggle
 */
export function isDrawnOn(toggle) {
  const box = toggle.querySelector("input[type=checkbox]");
  if (box instanceof HTMLInputElement) return box.checked;
  if (isMarkedChosen(toggle) || endsInWord(toggle.getAttribute("class"), /^enabled$/)) return true;
  return knobSide(toggle) ?? saysOn(toggle.textContent ?? "");
}

/** @param {Element} element */
function isMarkedChosen(element) {
  return endsInWord(element.getAttribute("class"), CHOSEN_WORDS) || element.matches(CHOSEN_BY_DATA);
}

const CHOSEN_BY_DATA = ["on", "checked", "active", "selected"]
  .map((word) => `[data-state=${word}], [data-${word}=true], [data-${word}='']`)
  .join();

/**
 * How one of several like controls stands out: `selected` if its class says so, `highlighted` if only its colour does.
 * @param {Element} control
 * @returns {"selected" | "highlighted" | ""}
 */
export function drawnChoice(control) {
  const parent = control.parentElement;
  const item = parent?.childElementCount === 1 ? parent : control;
  const count = item.parentElement?.childElementCount ?? 0;
  if (count < 2) return "";
  const peers = () =>
    [...(item.parentElement?.children ?? [])].filter((peer) => peer !== item && peer.localName === item.localName);
  if (isMarkedChosen(control) || isMarkedChosen(item)) {
    const isAlike = (/** @type {Element} */ peer) =>
      item === control || peer.firstElementChild?.localName === control.localName;
    const peer = peers().find(isAlike);
    // A toolbar marks the button that Tab leads to, which looks like the others.
    return peer && !(closest(item, "[role=toolbar]") && looksOf(item) === looksOf(peer)) ? "selected" : "";
  }
  if (count < 3 || count > 12 || item !== control || control.matches(":disabled")) return "";
  const others = peers();
  const classes = (/** @type {Element} */ peer) => `${peer.getAttribute("class")} ${peer.getAttribute("style")}`;
  const isOdd = others.length > 1 && others.every((peer) => classes(peer) === classes(others[0]));
  if (!isOdd || classes(control) === classes(others[0])) return "";
  const fill = getComputedStyle(control).backgroundColor;
  const isFilled = fill !== "rgba(0, 0, 0, 0)" && fill !== "rgb(255, 255, 255)";
  return isFilled && others.every((peer) => getComputedStyle(peer).backgroundColor !== fill) ? "highlighted" : "";
}

/** @param {Element} item */
function looksOf(item) {
  const styles = [item, item.firstElementChild ?? item].map((part) => getComputedStyle(part));
  return `${styles.map((own) => [own.background, own.color, own.borderBottomColor, own.boxShadow, own.fontWeight])}`;
}
