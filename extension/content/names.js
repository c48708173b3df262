// Accessible names, after https://www.w3.org/TR/accname-1.2/, and what a person would call a control that has none.

const NAME_LIMIT = 120;

/**
 * @param {Element} element
 * @param {string} role
 * @param {Sight} sight
 */
function nameOf(element, role, sight) {
  const name = accessibleName(element, role, sight);
  if (hasWords(name)) return name;
  if (!NAMED_BY_CONTENT.has(role) || element.localName === "input") {
    return name || textBeside(element, role, sight) || nameFromMarkup(element);
  }
  // A lone symbol, such as × or ¶, says less than a tooltip does.
  const readable = name.replace(/\p{Co}/gu, "").trim();
  const tooltip = tidy(element.getAttribute("title"), NAME_LIMIT);
  return readable || tooltip || nameOfIcon(element) || textBeside(element, role, sight) || nameFromMarkup(element);
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {Sight} sight
 */
function accessibleName(element, role, sight) {
  const tag = element.localName;
  const labelling = referencedBy(element, "aria-labelledby");
  return (
    joinNames(labelling.map((label) => tidy(label.getAttribute("aria-label"), NAME_LIMIT) || contentName(label, null))) ||
    tidy(element.getAttribute("aria-label"), NAME_LIMIT) ||
    (tag === "a" ? "" : nativeName(element, tag)) ||
    (INFERRED_ROLES.has(role) ? visibleText(element, sight, NAME_LIMIT) : "") ||
    (NAMED_BY_CONTENT.has(role) && !OPAQUE_TAGS.has(tag) ? contentName(element, null) : "") ||
    tidy(element.getAttribute("title"), NAME_LIMIT) ||
    tidy(element.getAttribute("placeholder") ?? element.getAttribute("aria-placeholder"), NAME_LIMIT) ||
    tidy(element.getAttribute("data-placeholder"), NAME_LIMIT)
  );
}

/** @param {string[]} names */
function joinNames(names) {
  return names.length === 0 ? "" : tidy(names.join(" "), NAME_LIMIT);
}

/**
 * @param {Element} element
 * @param {string} tag
 */
function nativeName(element, tag) {
  const input = /** @type {HTMLInputElement} */ (element);
  const labelled = input.labels && joinNames([...input.labels].map((label) => contentName(label, element)));
  if (labelled) return labelled;
  if (tag === "img" || tag === "area" || (tag === "input" && input.type === "image")) {
    return tidy(element.getAttribute("alt"), NAME_LIMIT);
  }
  if (tag !== "input" || !["button", "submit", "reset"].includes(input.type)) return "";
  return tidy(input.value, NAME_LIMIT) || { submit: "Submit", reset: "Reset" }[input.type] || "";
}

/** Lists that open from an item are not part of its name. */
const NESTED_LISTS = "[role=menu], [role=group], [role=listbox]";

/**
 * The name that an element's content gives. Text meant for screen readers counts; what is not rendered counts only
 * when the whole of `root` is not, as for a hidden label.
 * @param {Element} root
 * @param {Element | null} named The control that `root` labels.
 */
function contentName(root, named) {
  const only = root.firstChild;
  if (only?.nodeType === 3 && !only.nextSibling && !shadowOf(root)) {
    const text = tidy(/** @type {Text} */ (only).data, NAME_LIMIT);
    if (text) return text;
  }
  const rendered = root.checkVisibility({ visibilityProperty: true });
  let text = "";
  let budget = 300;
  walkTree(root, "", {
    enter(element, tag) {
      budget--;
      if (element === root) return "";
      if (element === named || (NEVER_DRAWN.has(tag) && tag !== "title")) return null;
      if (element.getAttribute("aria-hidden") === "true" || element.matches(NESTED_LISTS)) return null;
      const style = getComputedStyle(element);
      const { display } = style;
      if (rendered && tag !== "title" && (display === "none" || style.visibility !== "visible")) return null;
      const whole = embeddedName(element, tag);
      const gap = (display === "inline" || display === "contents") && tag !== "br" && tag !== "title" ? "" : " ";
      text += whole === null ? gap : ` ${whole} `;
      return whole === null ? gap : null;
    },
    text(node) {
      text += node.data.slice(0, 2000).replace(/\s+/g, " ");
    },
    leave(gap) {
      text += gap;
    },
    done: () => budget < 0 || text.length > NAME_LIMIT * 3,
  });
  return tidy(text, NAME_LIMIT) || generatedText(root);
}

/**
 * What an element inside a name stands for as a whole, or null if its content speaks for it.
 * @param {Element} element
 * @param {string} tag
 */
function embeddedName(element, tag) {
  if (element instanceof HTMLSelectElement) return isSecret(element) ? "" : (element.selectedOptions[0]?.label ?? "");
  if (tag === "input" || tag === "textarea") {
    const field = /** @type {HTMLInputElement} */ (element);
    return isSecret(field) || ["checkbox", "radio", "file", "hidden"].includes(field.type) ? "" : tidy(field.value, NAME_LIMIT);
  }
  const label = tidy(element.getAttribute("aria-label"), NAME_LIMIT);
  if (label) return label;
  return tag === "img" ? tidy(element.getAttribute("alt") ?? element.getAttribute("title"), NAME_LIMIT) : null;
}

/** @param {Element} element */
function generatedText(element) {
  const parts = ["::before", "::after"].map((part) => /"([^"]*)"$/.exec(getComputedStyle(element, part).content)?.[1]);
  return tidy(parts.join(" "), NAME_LIMIT);
}

/**
 * The short text next to a field, which a person reads as its label.
 * @param {Element} element
 * @param {string} role
 * @param {Sight} sight
 */
function textBeside(element, role, sight) {
  const labelFollows = role === "checkbox" || role === "radio" || role === "switch";
  if (NAMED_BY_CONTENT.has(role) && !labelFollows) return "";
  /** @type {("nextSibling" | "previousSibling")[]} */
  const sides = labelFollows ? ["nextSibling", "previousSibling"] : ["previousSibling"];
  let from = element;
  for (let depth = 0; depth < 4; depth++) {
    for (const side of sides) {
      const text = nearestText(from, side, sight);
      if (text) return text.length > 60 && !labelFollows ? "" : text.replace(/\s*[:*]+$/, "");
    }
    const parent = from.parentElement;
    if (!parent || parent === document.body || parent.childElementCount > 8) break;
    if (parent.querySelectorAll(FIELDS).length > 1) break;
    from = parent;
  }
  return "";
}

const FIELDS = "input:not([type=hidden]), select, textarea, [contenteditable]";

/**
 * @param {Element} from
 * @param {"nextSibling" | "previousSibling"} side
 * @param {Sight} sight
 */
function nearestText(from, side, sight) {
  for (let node = from[side], steps = 0; node && steps < 6; node = node[side], steps++) {
    let text = "";
    if (node instanceof Element) {
      const other = `${FIELDS}, button, a[href], label[for], h1, h2`;
      if (node.matches(other) || node.querySelector(other)) return "";
      text = visibleText(node, sight, NAME_LIMIT);
    } else if (node instanceof Text) {
      const look = sight.of(parentOf(node));
      text = look && showsText(look) ? tidy(node.data, NAME_LIMIT) : "";
    }
    if (hasWords(text)) return text;
  }
  return "";
}

/** Words in ids and classes that tell how something is built or drawn, not what it does. */
const STYLING_WORDS = new Set(
  `a active bi block btn button center clickable col control css default disabled el fa fab far fas flex float glyphicon
  handler i icon icons ico img inline inner item js large lg link lucide material md mdi outline outlined pointer primary
  pull regular root round rounded sc secondary sm small solid span sprite state svg symbols ui widget wrap wrapper xl xs
  corner all`.split(/\s+/),
);

/** @param {string | null | undefined} identifier */
function meaningfulWords(identifier) {
  const words = (identifier ?? "").slice(0, 300).replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^\p{L}\p{N}]+/u);
  const kept = words.filter((word) => /^\p{L}{2,}$/u.test(word) && !STYLING_WORDS.has(word));
  return tidy([...new Set(kept)].slice(0, 4).join(" "), NAME_LIMIT);
}

/**
 * What the picture on an icon-only control is called.
 * @param {Element} element
 */
function nameOfIcon(element) {
  const parts = [element, ...[...element.querySelectorAll("i, svg, use, img, span, [title]")].slice(0, 6)];
  for (const part of parts) {
    const told = ["title", "alt", "data-tooltip", "data-original-title"].map((name) => part.getAttribute(name)).find(Boolean);
    if (told) return tidy(told, NAME_LIMIT);
  }
  const ligature = tidy(element.textContent, NAME_LIMIT);
  if (/^[a-z_]{2,30}$/.test(ligature) && element.querySelector("[aria-hidden=true]")) return ligature.replaceAll("_", " ");
  const own = meaningfulWords(element.id);
  if (own) return own;
  for (const part of parts) {
    const classes = (part.getAttribute("class") ?? "").slice(0, 300).split(/\s+/);
    const picture = part.getAttribute("src") ?? (part.localName === "use" ? (part.getAttribute("href") ?? part.getAttribute("xlink:href")) : null);
    const file = picture && !picture.startsWith("data:") ? /([^/#]+?)(?:\.\w+)?(?:\?.*)?$/.exec(picture.slice(-200))?.[1] : "";
    const words =
      meaningfulWords(part.getAttribute("data-icon")) ||
      meaningfulWords(classes.filter((name) => /icon|^(?:fa|bi|mdi|lucide)-/i.test(name)).join(" ")) ||
      meaningfulWords(file);
    if (words) return words;
  }
  return "";
}

/** @param {Element} element */
function nameFromMarkup(element) {
  for (const attribute of ["name", "id", "data-testid", "class"]) {
    const words = meaningfulWords(element.getAttribute(attribute));
    if (words) return words;
  }
  return meaningfulWords(element.firstElementChild?.getAttribute("class"));
}
