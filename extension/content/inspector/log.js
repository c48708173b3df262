// One document's console messages. They stay here until a client reads them, so logging sends nothing anywhere.

const LOG_ENTRIES = 1000;
/** The first errors are usually the cause of the rest, so they outlast any number of later ones. */
const LOG_FIRST_ERRORS = 100;
const LOG_TEXT = 2000;
const LOG_STACK_FRAMES = 5;
/** Beyond this many messages a second, they are put into words only if they are still there when read. */
const LOG_FLOOD = 500;
/** Beyond this many, only errors get a source: taking a stack trace is most of what a message costs. */
const LOG_TORRENT = 5000;

/**
 * @typedef {object} LogWording
 * @property {string} text
 * @property {string} source
 * @property {string[]} stack
 */

/** @typedef {{level: Protocol.ConsoleLevel, at: number, order: number, count: number, wording: LogWording | (() => LogWording)}} LogEntry */

/**
 * The page's frames in a stack trace, each as `name@address:line:column`.
 * @param {unknown} stack
 */
function pageFrames(stack) {
  const frames = typeof stack === "string" ? stack.slice(0, 20_000).split("\n") : [];
  return frames
    .filter((frame) => frame.includes("@") && !frame.includes("moz-extension://"))
    .map((frame) => frame.slice(0, 500));
}

/** @param {string | undefined} frame */
function placeOfFrame(frame) {
  return frame?.slice(frame.indexOf("@") + 1) ?? "";
}

class ConsoleLog {
  /** @type {LogEntry[]} */
  #messages = [];
  /** @type {LogEntry[]} */
  #errors = [];
  /** @type {LogEntry | null} */
  #last = null;
  #added = 0;
  #dropped = 0;
  #second = { began: 0, count: 0 };

  /**
   * @param {Protocol.ConsoleLevel} level
   * @param {() => LogWording} word
   */
  add(level, word) {
    const at = Date.now();
    if (at - this.#second.began > 1000) this.#second = { began: at, count: 0 };
    const isFlood = ++this.#second.count > LOG_FLOOD && (level !== "error" || this.#errors.length >= LOG_FIRST_ERRORS);
    /** @type {LogEntry} */
    const entry = { level, at, order: ++this.#added, count: 1, wording: word };
    if (!isFlood) {
      ConsoleLog.#wordingOf(entry);
      if (this.#last && ConsoleLog.#repeats(entry, this.#last)) {
        this.#last.count++;
        this.#last.at = at;
        return;
      }
    }
    this.#last = entry;
    const kept = level === "error" ? this.#errors : this.#messages;
    // Trimming in bulk keeps the cost of a message constant.
    if (kept.push(entry) >= 2 * LOG_ENTRIES) this.#trim();
  }

  get isInTorrent() {
    return this.#second.count > LOG_TORRENT && Date.now() - this.#second.began <= 1000;
  }

  /** @returns {{messages: Protocol.ConsoleMessage[], dropped: number}} */
  read() {
    this.#trim();
    /** @type {LogEntry[]} */
    const folded = [];
    for (const entry of [...this.#errors, ...this.#messages].sort((one, other) => one.order - other.order)) {
      const before = folded.at(-1);
      if (before && ConsoleLog.#repeats(entry, before))
        Object.assign(before, { at: entry.at, count: before.count + entry.count });
      else folded.push({ ...entry, wording: ConsoleLog.#wordingOf(entry) });
    }
    const now = Date.now();
    const messages = folded.map((entry) => ({
      ...ConsoleLog.#wordingOf(entry),
      level: entry.level,
      count: entry.count,
      ageMs: Math.max(0, Math.round(now - entry.at)),
    }));
    return { messages, dropped: this.#dropped };
  }

  clear() {
    this.#messages = [];
    this.#errors = [];
    this.#last = null;
    this.#dropped = 0;
  }

  #trim() {
    const dropped = [
      ...this.#messages.splice(0, this.#messages.length - LOG_ENTRIES),
      ...this.#errors.splice(LOG_FIRST_ERRORS, this.#errors.length - LOG_ENTRIES),
    ];
    for (const { count } of dropped) this.#dropped += count;
  }

  /** @param {LogEntry} entry */
  static #wordingOf(entry) {
    if (typeof entry.wording !== "function") return entry.wording;
    const { text, source, stack } = entry.wording();
    const short = text.length > LOG_TEXT ? `${text.slice(0, LOG_TEXT)}… (${text.length} characters)` : text;
    return (entry.wording = { text: short, source: source.slice(0, 500), stack: stack.slice(0, LOG_STACK_FRAMES) });
  }

  /**
   * @param {LogEntry} entry
   * @param {LogEntry} before
   */
  static #repeats(entry, before) {
    if (entry.level !== before.level) return false;
    const [one, other] = [ConsoleLog.#wordingOf(entry), ConsoleLog.#wordingOf(before)];
    return one.text === other.text && one.source === other.source;
  }
}
