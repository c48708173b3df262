// What a document can tell of its site's service worker and shared workers.

/** A request that has ended, with times in milliseconds since 1970. @typedef {{url: string, started: number, ended: number, status: number}} Served */

/**
 * @param {ConsoleLog} log
 * @param {AbortSignal} signal
 */
function followSiteWorkers(log, signal) {
  if (!isSecureContext) return;
  try {
    if (window === top) hearWorkerConsoles(log, signal);
    // Older Firefoxes leave it out of a content script's `navigator`.
    const serviceWorker = /** @type {ServiceWorkerContainer} */ (
      XPCNativeWrapper(window.wrappedJSObject.navigator.serviceWorker)
    );
    if (serviceWorker.controller) tellOfEndedRequests(signal);
    else serviceWorker.addEventListener("controllerchange", () => tellOfEndedRequests(signal), { signal, once: true });
  } catch {
    // A document that may store nothing has no such workers.
  }
}

/**
 * The background script has them tell their console on this channel.
 * @param {ConsoleLog} log
 * @param {AbortSignal} signal
 */
function hearWorkerConsoles(log, signal) {
  const channel = new window.BroadcastChannel("foxhand:console");
  signal.addEventListener("abort", () => channel.close());
  channel.addEventListener("message", ({ data: { kind, level, values, source } }) => {
    const text = `[${kind}] ${Preview.ofArguments([...values])}`;
    if (Object.values(CONSOLE_METHODS).includes(level))
      log.add(level, () => ({ text, source: String(source), stack: [] }));
  });
}

/**
 * Firefox tells an extension of the start of a request that a service worker answers, and never of its end.
 * @param {AbortSignal} signal
 */
function tellOfEndedRequests(signal) {
  const observer = new PerformanceObserver((list) => {
    const entries = /** @type {PerformanceResourceTiming[]} */ ([...list.getEntries()]);
    const served = entries.map(({ name, startTime, duration, responseStatus }) => {
      const started = performance.timeOrigin + startTime;
      // A response that the worker made up has no duration.
      return { url: name, started, ended: duration > 0 ? started + duration : Date.now(), status: responseStatus };
    });
    void tellInspector({ served });
  });
  for (const type of ["navigation", "resource"]) observer.observe({ type, buffered: true });
  signal.addEventListener("abort", () => observer.disconnect());
}
