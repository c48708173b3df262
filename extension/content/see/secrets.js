// Fields whose values never leave the page.

import { textIn } from "../base/queries.js";
import { fold, isCardNumber } from "../base/text.js";
import { referencedBy } from "../base/tree.js";
import { labelsOf } from "./forms.js";
import { componentOf } from "./roles.js";

const SECRET_AUTOCOMPLETE = /\b(?:(?:current|new)-password|one-time-code|cc-(?:number|csc|exp(?:-month|-year)?))\b/;
const PASSWORD_WORDS = /\b(?:pass ?(?:word|code|phrase)|passwd|pwd|passwort|kennwort|mot de passe|contrasena|pin)\b/;
const CARD_WORDS =
  /\b(?:(?:card|cc) ?(?:number|num|no)|credit ?card|cv[vc] ?2?|csc|security code|kartennummer|numero de (?:carte|tarjeta))\b/;

/** A "show password" switch turns the field into plain text; it stays a secret. @type {WeakSet<Element>} */
const knownSecrets = new WeakSet();

/**
 * The words by which the page itself describes a field.
 * @param {Element} element
 */
export function fieldWords(element) {
  const words = [element, componentOf(element)].flatMap((part) => {
    if (!part) return [];
    const named = [...labelsOf(part), ...referencedBy(part, "aria-labelledby")];
    const told = ["name", "id", "aria-label", "placeholder", "label"].map((name) => part.getAttribute(name));
    return [...told, ...named.map(textIn)];
  });
  const joined = words.map((word) => word?.slice(0, 200)).join(" ");
  return fold(joined.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_.[\]]/g, " "));
}

/** @param {Element} field */
function autocompleteOf(field) {
  return `${field.getAttribute("autocomplete")} ${componentOf(field)?.getAttribute("autocomplete")}`.toLowerCase();
}

/** @param {Element} element */
export function isCardField(element) {
  return /\bcc-(?:number|csc|exp)/.test(autocompleteOf(element)) || CARD_WORDS.test(fieldWords(element));
}

/**
 * Payment providers put the card's fields in frames of their own.
 * @param {Element} frame
 */
export function isCardFrame(frame) {
  const words = fold(`${frame.getAttribute("title")?.slice(0, 200)} ${fieldWords(frame)}`);
  return CARD_WORDS.test(words) || /\b(?:card payment|payment input)\b/.test(words);
}

/** @param {Element} element */
export function isSecret(element) {
  if (knownSecrets.has(element)) return true;
  if (!element.matches("input, textarea, select")) return false;
  const field = /** @type {HTMLInputElement} */ (element);
  if (["checkbox", "radio", "button", "submit", "reset", "file", "image", "range"].includes(field.type)) return false;
  const words = element.localName === "input" ? fieldWords(element) : "";
  // Lists ask for a new password to keep Firefox's own suggestions away.
  const filledAs =
    element.role === "combobox" ? autocompleteOf(element).replace("new-password", "") : autocompleteOf(element);
  const secret =
    field.type === "password" ||
    SECRET_AUTOCOMPLETE.test(filledAs) ||
    PASSWORD_WORDS.test(words) ||
    CARD_WORDS.test(words) ||
    /disc|circle|square/.test(getComputedStyle(element).getPropertyValue("-webkit-text-security"));
  if (secret) knownSecrets.add(element);
  return secret || isCardNumber(field.value);
}
