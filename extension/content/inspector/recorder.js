// Records a document's console calls and uncaught errors. It stands alone, since it runs before the page's first script.

/** A page that fails in a loop announces no more than this many errors between two inputs. */
const ANNOUNCED_ERRORS = 20;

/** @typedef {{uncaught: {message: string, source: string}, from: string} | {started: true} | {served: Served[]}} InspectorNotice */

/** @type {Record<string, Protocol.ConsoleLevel>} */
const CONSOLE_METHODS = {
  debug: "debug",
  log: "log",
  dir: "log",
  dirxml: "log",
  table: "log",
  trace: "log",
  group: "log",
  groupCollapsed: "log",
  info: "info",
  warn: "warn",
  error: "error",
  assert: "error",
};

const recorder = {
  log: new ConsoleLog(),
  /** Whether the page's scripts may have run before recording began. */
  late: false,
  /** Whether the page has made a worker, and when this log began. */
  workers: { exist: false, since: performance.timeOrigin },
  /** @type {AbortController | null} */
  recording: null,
  /** @type {Set<string>} */
  announced: new Set(),

  start() {
    if (this.recording) return;
    this.recording = new AbortController();
    this.late = document.scripts.length > 0;
    const options = { capture: true, passive: true, signal: this.recording.signal };
    addEventListener("error", (event) => event.isTrusted && this.noteError(event), options);
    addEventListener("unhandledrejection", (event) => event.isTrusted && this.noteRejection(event), options);
    addEventListener("securitypolicyviolation", (event) => event.isTrusted && this.noteViolation(event), options);
    for (const type of ["pointerdown", "keydown", "input"])
      addEventListener(type, () => this.announced.clear(), options);
    for (const [method, level] of Object.entries(CONSOLE_METHODS)) {
      this.overhear(method, (values) => this.noteCall(method, level, values));
    }
    this.overhearTallies();
    socketLog.start(options.signal);
    overhearConstructor("Worker", options.signal, () => (this.workers.exist = true));
    followSiteWorkers(this.log, options.signal);
  },

  stop() {
    this.recording?.abort();
    this.recording = null;
    this.log.clear();
  },

  /**
   * Passes each call of a console method to `listener`, and then on to the real console.
   * @param {string} method
   * @param {(values: unknown[]) => void} listener
   */
  overhear(method, listener) {
    const { signal } = /** @type {AbortController} */ (this.recording);
    try {
      const pageConsole = window.wrappedJSObject.console;
      const original = pageConsole[method];
      let listening = true;
      pageConsole[method] = exportFunction((/** @type {unknown[]} */ ...values) => {
        if (listening) {
          // Previewing a proxy runs the page's traps, which may log in turn.
          listening = false;
          try {
            listener(values);
          } catch {
            // The page's call must succeed whatever it passed.
          }
          listening = !signal.aborted;
        }
        return Reflect.apply(original, pageConsole, values);
      }, window);
      const installed = pageConsole[method];
      signal.addEventListener("abort", () => {
        listening = false;
        if (pageConsole[method] === installed) pageConsole[method] = original;
      });
    } catch {
      // A page that was already running may have frozen or removed its console.
    }
  },

  /** Counters and timers, whose text the console makes up itself. */
  overhearTallies() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    /** @type {Map<string, number>} */
    const timers = new Map();
    /** @param {string} method @param {(label: string) => unknown} listener */
    const labelled = (method, listener) =>
      this.overhear(method, ([label = "default"]) => listener(Preview.ofArguments([label])));
    labelled("count", (label) => {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      this.noteCall("count", "log", [`${label}: ${counts.get(label)}`]);
    });
    labelled("countReset", (label) => counts.delete(label));
    labelled("time", (label) => timers.has(label) || timers.set(label, performance.now()));
    for (const method of ["timeLog", "timeEnd"]) {
      labelled(method, (label) => {
        const began = timers.get(label);
        if (began !== undefined)
          this.noteCall(method, "log", [`${label}: ${Math.round(performance.now() - began)} ms`]);
        if (method === "timeEnd") timers.delete(label);
      });
    }
  },

  /**
   * @param {string} method
   * @param {Protocol.ConsoleLevel} level
   * @param {unknown[]} values
   */
  noteCall(method, level, values) {
    if (method === "assert" && values[0]) return;
    const here = level === "error" || !this.log.isInTorrent ? new Error() : null;
    this.log.add(level, () => {
      const callers = pageFrames(here?.stack);
      const text =
        method === "assert" ? `Assertion failed: ${Preview.ofArguments(values.slice(1))}` : Preview.ofArguments(values);
      const stack =
        method === "trace" ? callers : (values.map(framesOfThrown).find((frames) => frames.length > 0) ?? []);
      return { text, source: placeOfFrame(callers[0]), stack };
    });
  },

  /** @param {ErrorEvent | Event} event */
  noteError(event) {
    if (event instanceof ErrorEvent) {
      const source = event.filename ? `${event.filename}:${event.lineno}:${event.colno}` : location.href;
      const isValue = event.error !== null && event.error !== undefined;
      return this.noteUncaught(
        isValue ? new Preview().of(event.error) : event.message,
        source,
        framesOfThrown(event.error),
      );
    }
    const element = event.target;
    if (!(element instanceof Element)) return;
    const address = ["currentSrc", "src", "href"]
      .map((name) => Reflect.get(element, name))
      .find((value) => value && typeof value === "string");
    if (address)
      this.log.add("error", () => ({ text: `Failed to load <${element.localName}>`, source: address, stack: [] }));
  },

  /** @param {PromiseRejectionEvent} event */
  noteRejection({ reason }) {
    const stack = framesOfThrown(reason);
    this.noteUncaught(`(in promise) ${new Preview().of(reason)}`, placeOfFrame(stack[0]) || location.href, stack);
  },

  /** @param {SecurityPolicyViolationEvent} event */
  noteViolation({ disposition, effectiveDirective, blockedURI, sourceFile, lineNumber, columnNumber }) {
    if (sourceFile.startsWith("moz-extension")) return;
    const enforced = disposition === "enforce";
    const text = `Content Security Policy: ${effectiveDirective} ${enforced ? "blocked" : "would block"} ${blockedURI}`;
    const source = sourceFile ? `${sourceFile}:${lineNumber}:${columnNumber}` : location.href;
    this.log.add(enforced ? "error" : "warn", () => ({ text, source, stack: [] }));
  },

  /**
   * Logs the error, and sends it ahead for the reply to the action that caused it.
   * @param {string} message
   * @param {string} source
   * @param {string[]} stack
   */
  noteUncaught(message, source, stack) {
    this.log.add("error", () => ({ text: `Uncaught ${message}`, source, stack }));
    const uncaught = { message: message.slice(0, LOG_TEXT), source: source.slice(0, 500) };
    const key = `${uncaught.message} ${uncaught.source}`;
    if (this.announced.has(key) || this.announced.size >= ANNOUNCED_ERRORS) return;
    this.announced.add(key);
    // A document with no address of its own inherits its base from the page that made it.
    void tellInspector({ uncaught, from: location.protocol === "about:" ? document.baseURI : location.href });
  },
};

/** @param {any} thrown */
function framesOfThrown(thrown) {
  try {
    return /Error|Exception/.test(Object.prototype.toString.call(thrown)) ? pageFrames(thrown.stack) : [];
  } catch {
    return [];
  }
}

/**
 * @param {InspectorNotice} notice
 * @returns {Promise<unknown>}
 */
function tellInspector(notice) {
  return browser.runtime.sendMessage({ inspectorNotice: notice }).catch(() => false);
}

/** What the background script may ask. @type {Record<string, (params: never) => unknown>} */
const inspectorRequests = {
  /** @param {{clear: boolean}} request */
  readConsole({ clear }) {
    recorder.start();
    const { late, workers } = recorder;
    const read = { ...recorder.log.read(), late, workersSince: workers.exist ? workers.since : null };
    if (clear) {
      workers.since = Date.now();
      recorder.log.clear();
      recorder.late = false;
    }
    return read;
  },
  readSocket: (/** @type {{url: string, started: number}} */ request) => socketLog.read(request),
  startRecording: () => recorder.start(),
  stopRecording: () => recorder.stop(),
};

browser.runtime.onMessage.addListener(
  (/** @type {{inspectorRequest?: string, params: never}} */ { inspectorRequest, params }) => {
    if (!inspectorRequest) return undefined;
    // One string crosses between processes faster than thousands of objects do.
    return Promise.resolve(JSON.stringify(inspectorRequests[inspectorRequest](params) ?? null));
  },
);

recorder.start();
