// Runs a client's script in the page's own scope, and turns its value into bounded JSON. The bridge embeds this file
// and calls the function; extension/content/requests/script-channel.js is the other end of its events.

/**
 * @param {(element: unknown) => Promise<unknown>} script
 * @param {string} source The text of the script.
 * @param {string} channel
 * @returns {Promise<string>} An `Outcome` of evaluate.rs, as JSON.
 */
// eslint-disable-next-line no-unused-vars
async function runScript(script, source, channel) {
  const MOST_CHARS = 30_000;
  const MOST_ELEMENTS = 200;
  const DEEPEST = 20;
  /** A reply would turn these into spaces. */
  const STEERS_LAYOUT = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;
  const escape = (/** @type {string} */ character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

  /** @type {unknown} */
  let element;
  const borrow = (/** @type {Event} */ event) => (element = /** @type {CustomEvent} */ (event).detail);
  window.addEventListener(`${channel}:element`, borrow, { once: true });
  window.dispatchEvent(new CustomEvent(`${channel}:begin`));
  // Nobody listens in a document that came after the checked one, nor in a blank tab.
  if (element === undefined && location.href !== "about:blank") return JSON.stringify({ kind: "left" });

  let room = MOST_CHARS;
  let cut = false;
  /** @type {string[]} */
  const elements = [];
  const ancestors = new Set();

  /** @param {string} whole */
  function text(whole) {
    let kept = Math.max(room, 100);
    let json;
    // Escapes make the text longer, by an amount that only trying tells.
    for (; ; kept >>= 1) {
      const part = kept < whole.length ? `${whole.slice(0, kept)}… (${whole.length} characters)` : whole;
      json = JSON.stringify(part.toWellFormed()).replace(STEERS_LAYOUT, escape);
      if (json.length <= Math.max(room, 600) + 40) break;
    }
    cut ||= kept < whole.length;
    room -= json.length;
    return json;
  }

  /** @param {Element} found */
  function ofElement(found) {
    const tag = `<${found.localName}${found.getAttribute("id") ? ` id=${found.getAttribute("id")}` : ""}>`;
    if (!found.isConnected || found.ownerDocument !== document || elements.length >= MOST_ELEMENTS) return text(tag);
    window.dispatchEvent(new CustomEvent(`${channel}:return`, { detail: found }));
    room -= 80;
    return `"${channel}:${elements.push(tag.slice(0, 80).replace(/\s/g, " ").toWellFormed()) - 1}"`;
  }

  /**
   * @template Item
   * @param {Iterable<Item>} items
   * @param {(item: Item) => string} write
   * @param {string} ellipsis
   */
  function list(items, write, ellipsis) {
    const written = [];
    for (const item of items) {
      if (room <= 0) {
        cut = true;
        written.push(ellipsis);
        break;
      }
      written.push(write(item));
    }
    return written.join(",");
  }

  /** @param {any} object */
  function ofObject(object) {
    const kind = Object.prototype.toString.call(object).slice(8, -1);
    if (kind === "Window" || kind === "Promise") return text(`[${kind}]`);
    if (kind.endsWith("Element") && object.nodeType === Node.ELEMENT_NODE) return ofElement(object);
    if (kind !== "Object" && typeof object.nodeType === "number") return text(object.nodeValue ?? `[${kind}]`);
    if (kind === "Error" || kind === "DOMException" || kind === "RegExp") return text(String(object));
    // Some libraries give arrays a toJSON that returns text.
    if (!Array.isArray(object) && typeof object.toJSON === "function") {
      const plain = object.toJSON();
      if (plain !== object) return ofValue(plain);
    }
    if (typeof object[Symbol.iterator] === "function") return `[${list(object, ofValue, '"…"')}]`;
    const keys = Object.keys(object);
    // The properties of Firefox's own objects are getters on their prototypes.
    if (kind !== "Object")
      for (const key in object) if (!Object.hasOwn(object, key) && typeof object[key] !== "function") keys.push(key);
    return `{${list(keys, (key) => `${text(key)}:${attempt(() => ofValue(object[key]))}`, '"…":"…"')}}`;
  }

  /** @param {() => string} write */
  function attempt(write) {
    try {
      return write();
    } catch (thrown) {
      return text(`[unreadable: ${thrown instanceof Error ? thrown.message : "it threw"}]`);
    }
  }

  /**
   * @param {unknown} value
   * @returns {string}
   */
  function ofValue(value) {
    room -= 2;
    if (value === undefined || value === null || typeof value === "boolean" || Number.isFinite(value)) {
      const json = String(value ?? null);
      room -= json.length;
      return json;
    }
    if (typeof value === "function") return text(`[function ${value.name}]`);
    if (typeof value !== "object") return text(typeof value === "bigint" ? `${value}n` : String(value));
    if (ancestors.has(value)) return text("[circular]");
    if (ancestors.size >= DEEPEST) {
      cut = true;
      return text("…");
    }
    ancestors.add(value);
    const json = attempt(() => ofObject(value));
    ancestors.delete(value);
    return json;
  }

  try {
    let value = await script(element ?? undefined);
    // Other servers take a function, and call it.
    if (typeof value === "function" && String(value) === source) value = await value(element ?? undefined);
    const json = value === undefined ? null : ofValue(value);
    return JSON.stringify({ kind: "returned", json, cut, elements: elements.join("\n") });
  } catch (thrown) {
    const isError = thrown instanceof Error || thrown instanceof DOMException;
    const message = isError
      ? String(thrown).slice(0, 2000).toWellFormed()
      : ofValue(thrown).slice(0, 2000).toWellFormed();
    return JSON.stringify({
      kind: "threw",
      message,
      stack: isError ? String(thrown.stack).slice(0, 4000).toWellFormed() : "",
    });
  }
}
