// What a decider and the gate need to know about a control beyond its snapshot line.

import { FRAME_ID, nodeFor } from "../base/handles.js";
import { closest, queryInside, queryPage } from "../base/queries.js";
import { cut, tidy } from "../base/text.js";
import { closestWhere, hasMoreElementsThan, holds, isFrame, parentOf, precedes } from "../base/tree.js";
import { conductOf } from "./conduct.js";
import { describeElement, HREF_LIMIT } from "./controls.js";
import { controlsOfForm, defaultButton, fieldAt, FIELDS, takesText } from "./forms.js";
import { nameOf } from "./names.js";
import { LONG_PAGE } from "./overlays.js";
import { declaredRole, standIn } from "./roles.js";
import { fieldWords, isCardField, isCardFrame, isSecret } from "./secrets.js";
import { visibleText } from "./sight.js";
/** @import { Look, Sight } from "./sight.js" */

const LANDMARK_TAGS = new Map(
  Object.entries({
    nav: "navigation",
    main: "main",
    header: "banner",
    footer: "contentinfo",
    aside: "complementary",
    dialog: "dialog",
    search: "search",
  }),
);
const LANDMARK_ROLES = new Set([...LANDMARK_TAGS.values(), "alertdialog"]);
const TYPED_ROLES = new Set([
  "textbox",
  "searchbox",
  "spinbutton",
  "slider",
  "date",
  "time",
  "datetime",
  "month",
  "week",
  "color",
]);

/** @typedef {{landmark?: string, overlay?: Element, shape: number}} Surroundings */

/** Works out facts, remembering what the controls of one page share. */
export class FactFinder {
  /** @type {Map<Look, Surroundings>} */
  #surroundings = new Map();
  /** @type {Element[] | undefined} */
  #cardFields;

  /** @param {Sight} sight */
  constructor(sight) {
    this.sight = sight;
  }

  /**
   * @param {Element} element
   * @param {string} role
   * @param {Look | null} look
   * @returns {Protocol.Facts}
   */
  about(element, role, look) {
    const { landmark, overlay, shape } = this.#around(look);
    /** @type {Protocol.Facts} */
    const facts = { kind: kindOf(element, role, landmark), landmark, series: shape, submits: false, opens: false };
    if (overlay) facts.overlay = this.sight.once(overlayText, overlay);
    if (FRAME_ID !== 0)
      facts.frameUrl = cut(location.href.startsWith("about:") ? window.origin : location.href, HREF_LIMIT);
    Object.assign(facts, conductOf(element, look));
    if (element.localName === "a") {
      facts.rel = tidy(element.getAttribute("rel"), 60) || undefined;
      if (element instanceof HTMLAnchorElement && element.search && element.pathname === location.pathname)
        facts.keepsPath = element.origin === location.origin;
      const acts = role !== "link" || facts.scripted || /^(?:#|javascript:)/.test(element.getAttribute("href") ?? "#");
      if (!acts) return facts;
    }
    if (element instanceof HTMLInputElement) facts.inputType = element.type;
    if (element.matches(FIELDS)) {
      const hints = ["name", "id", "placeholder", "autocomplete"].map((name) => tidy(element.getAttribute(name), 80));
      facts.fieldHints = hints.join("\n");
    }
    const control = /** @type {HTMLButtonElement} */ (element);
    const form = control.form ?? closest(element, "form");
    if (!(form instanceof HTMLFormElement))
      return this.#isNearCardField(element) ? { ...facts, nearCardFields: true } : facts;
    facts.form = this.sight.once(describeForm, form);
    facts.submits = element.matches("button, input") && ["submit", "image"].includes(control.type);
    if (facts.submits && element.hasAttribute("formaction"))
      facts.form = { ...facts.form, action: cut(control.formAction, HREF_LIMIT) };
    return facts;
  }

  /**
   * Many checkouts have no form element. The nearest ancestor that holds any field then stands for one.
   * @param {Element} element
   */
  #isNearCardField(element) {
    const entries = "input:not([type=hidden], [type=checkbox], [type=radio]), iframe";
    this.#cardFields ??= queryPage(entries)
      .slice(0, 300)
      .filter((entry) => (isFrame(entry) ? isCardFrame(entry) : isCardField(entry)));
    const group =
      this.#cardFields.length > 0 ? closestWhere(parentOf(element), (around) => queryInside(around, entries)[0]) : null;
    return this.#cardFields.some((field) => holds(group, field) && !precedes(element, field));
  }

  /** @param {Look | null} look */
  floats(look) {
    return this.#around(look).overlay !== undefined;
  }

  /** @param {Look | null} look */
  #around(look) {
    const unknown = [];
    for (; look && !this.#surroundings.has(look); look = look.outer) unknown.push(look);
    /** @type {Surroundings} */
    let around = (look && this.#surroundings.get(look)) ?? { shape: 0 };
    for (const inner of unknown.reverse()) {
      const { element } = inner;
      const tag = element.localName;
      const declared = declaredRole(element);
      let landmark = LANDMARK_ROLES.has(declared) ? declared : LANDMARK_TAGS.get(tag);
      if (around.landmark === "main" && (tag === "header" || tag === "footer")) landmark = "main";
      const floats =
        landmark?.endsWith("dialog") ||
        (!inner.inline && inner.style.position === "fixed" && !hasMoreElementsThan(element, LONG_PAGE / 2));
      // The first class tells the kind of item; later ones, and numbers, tend to tell its state or identity.
      const kind = /^[^\s\d]*/
        .exec(element.getAttribute("class")?.slice(0, 60).trimStart() ?? "")?.[0]
        .replace(/^(?:odd|even|first|last|active)$/, "");
      around = {
        landmark: landmark ?? around.landmark,
        overlay: floats ? element : around.overlay,
        shape: mixInto(around.shape, `${tag}.${kind}`),
      };
      this.#surroundings.set(inner, around);
    }
    return around;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Sight} sight
 * @returns {Protocol.FormFacts}
 */
function describeForm(form, sight) {
  const fields = controlsOfForm(form).filter((field) => field.matches("input:not([type=hidden]), select"));
  const button = defaultButton(form);
  return {
    node: nodeFor(form),
    action: cut(form.action, HREF_LIMIT),
    method: form.method,
    submitLabel: button ? nameOf(button, "button", sight) : "",
    hasPassword: fields.some((field) => field.matches("[type=password]")),
    hasSearchField:
      closest(form, "search, [role=search]") !== null ||
      fields.some((field) => field.matches("[type=search], [name=q], [name=query], [name=search]")),
    hasCardFields: fields.some(isCardField) || queryInside(form, "iframe").some(isCardFrame),
  };
}

/**
 * @param {Element} overlay
 * @param {Sight} sight
 */
function overlayText(overlay, sight) {
  return visibleText(overlay, sight, 300);
}

/**
 * @param {number} hash
 * @param {string} text
 */
function mixInto(hash, text) {
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  return hash;
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {string | undefined} landmark
 * @returns {Protocol.ControlKind}
 */
function kindOf(element, role, landmark) {
  if (role === "link" || role === "button") return element.matches("[aria-haspopup=listbox]") ? "list" : role;
  if (role === "file") return "fileInput";
  if (/checkbox|radio|switch/.test(role)) return "toggle";
  const typed = TYPED_ROLES.has(role) || (role === "combobox" && takesText(element));
  if (!typed) return role === "combobox" || role === "listbox" ? "list" : "other";
  if (role === "searchbox") return "searchField";
  if (!element.matches("textarea, input:not([type]), input[type=text]")) return "textField";
  const searches =
    landmark === "search" ||
    /^(?:q|s|query)$/.test(element.getAttribute("name") ?? "") ||
    /\b(?:search|recherche|such|busca)/.test(fieldWords(element));
  return searches ? "searchField" : "textField";
}

/**
 * A control with its facts, outside a survey.
 * @param {Element} element
 * @param {Sight} sight
 */
export function describeFully(element, sight) {
  const control = describeElement(element, sight);
  const facts = new FactFinder(sight).about(
    element,
    control.role,
    sight.of(element) ?? sight.of(standIn(element, sight)),
  );
  if (element.localName !== "a" && isSecret(fieldAt(element))) facts.secret = true;
  const around = closest(parentOf(element), "tr, li, p, label, dd, dt, form, dialog, [role=row], [role=dialog]");
  if (around) facts.context = visibleText(around, sight, 120);
  return { ...control, facts };
}
