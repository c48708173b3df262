// The page's values as short text, the way a developer's console shows them. No getter of the page is run.

const PREVIEW_DEPTH = 3;
const PREVIEW_ITEMS = 20;
const PREVIEW_STRING = 200;
/** However a value branches, a preview looks at no more of its parts than this. */
const PREVIEW_PARTS = 150;

class Preview {
  /** @type {Set<object>} */
  #ancestors = new Set();
  #parts = 0;

  /**
   * What a console method prints for these arguments.
   * @param {unknown[]} values
   */
  static ofArguments(values) {
    const preview = new Preview();
    const plain = (/** @type {unknown} */ value) => (typeof value === "string" ? value : preview.of(value));
    const [first, ...rest] = values;
    if (typeof first !== "string" || rest.length === 0) return values.map(plain).join(" ");
    const filled = first.replace(/%(?:%|(?:\.\d+)?[sdifoOc])/g, (directive) => {
      if (directive === "%%") return "%";
      if (rest.length === 0) return directive;
      const value = rest.shift();
      if (directive === "%c") return "";
      return /[di]$/.test(directive) && typeof value === "number" ? String(Math.trunc(value)) : plain(value);
    });
    return [filled, ...rest.map(plain)].join(" ");
  }

  /**
   * @param {unknown} value
   * @returns {string}
   */
  of(value) {
    this.#parts++;
    if (typeof value === "string") {
      return JSON.stringify(value.length > PREVIEW_STRING ? `${value.slice(0, PREVIEW_STRING)}…` : value);
    }
    if (typeof value === "bigint") return `${value}n`;
    if (Object(value) !== value) return String(value);
    const object = /** @type {object} */ (XPCNativeWrapper(/** @type {object} */ (value)));
    if (this.#ancestors.has(object)) return "[circular]";
    this.#ancestors.add(object);
    try {
      return this.#ofObject(object);
    } catch {
      // A window of another origin, or a revoked proxy.
      return "[unreadable]";
    } finally {
      this.#ancestors.delete(object);
    }
  }

  /** @param {any} native The object as Firefox made it, without the page's changes. */
  #ofObject(native) {
    const own = native.wrappedJSObject ?? native;
    if (typeof own === "function") return `function ${Preview.#stored(own, "name") ?? ""}()`;
    if (native instanceof Element) return Preview.#ofElement(native);
    if (native instanceof Node) return `${native.nodeName} ${this.of(native.nodeValue ?? "")}`;
    const kind = Object.prototype.toString.call(native).slice(8, -1);
    if (kind === "Error" || kind === "DOMException") return `${own.name}: ${own.message}`;
    if (kind === "Date") return Number.isNaN(native.getTime()) ? "Invalid Date" : native.toISOString();
    if (kind === "RegExp") return `/${native.source}/${native.flags}`;
    if (kind === "URL" || kind === "Location") return native.href;
    if (kind === "Window") return kind;
    if (native instanceof Event) return `${kind} ${this.of(native.type)}`;
    if (native instanceof Response) return `Response ${native.status} ${native.url}`;
    if (kind === "Map") {
      const entry = (/** @type {unknown[]} */ pair) => `${this.of(pair[0])} => ${this.of(pair[1])}`;
      return `Map {${this.#list(own, own.size, entry)}}`;
    }
    const item = (/** @type {unknown} */ value) => this.of(value);
    if (kind === "Set") return `Set {${this.#list(own, own.size, item)}}`;
    if (Array.isArray(own)) return `[${this.#list(own, own.length, item)}]`;
    if (/Array$|List$|Collection$/.test(kind)) return `${kind} [${this.#list(own, own.length, item)}]`;

    const keys = Object.keys(own);
    const members = this.#list(keys, keys.length, (key) => {
      const isGetter = Object.getOwnPropertyDescriptor(own, key)?.get;
      return `${/^[\w$]{1,60}$/.test(key) ? key : this.of(key)}: ${isGetter ? "[getter]" : this.of(own[key])}`;
    });
    const maker = Preview.#stored(Preview.#stored(Object.getPrototypeOf(own), "constructor"), "name");
    return `${typeof maker === "string" && maker && maker !== "Object" ? `${maker} ` : ""}{${members}}`;
  }

  /**
   * @template Item
   * @param {Iterable<Item>} items
   * @param {number} count
   * @param {(item: Item) => string} show
   */
  #list(items, count, show) {
    if (count > 0 && this.#ancestors.size > PREVIEW_DEPTH) return "…";
    const shown = [];
    for (const item of items) {
      if (shown.length >= PREVIEW_ITEMS || this.#parts >= PREVIEW_PARTS) break;
      shown.push(show(item));
    }
    if (count > shown.length) shown.push(`… ${count - shown.length} more`);
    return shown.join(", ");
  }

  /** @param {Element} element */
  static #ofElement(element) {
    const told = ["id", "class", "name", "type"].filter((name) => element.hasAttribute(name));
    const attributes = told.map((name) => ` ${name}="${element.getAttribute(name)?.slice(0, 60)}"`);
    return `<${element.localName}${attributes.join("")}>`;
  }

  /**
   * @param {unknown} owner
   * @param {string} name
   * @returns {unknown}
   */
  static #stored(owner, name) {
    return owner ? Object.getOwnPropertyDescriptor(owner, name)?.value : undefined;
  }
}
