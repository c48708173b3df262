// Scripts that the parser does not wait for. Applications load their controls this way, a chunk at a time, and Firefox
// reports such a request too late, or along with those that the parser has already waited for.

/** Until the page has loaded, a script with no timing is surely on its way. Later the page may have cleared the timings. */
const WHILE_LOADING_MS = 4000;
const UNTIL_REPORTED_MS = 300;
/** Firefox keeps no more timings than this, unless the page asks it to. */
const MOST_TIMINGS = 250;

/** @type {WeakMap<Element, number>} */
const scriptSeenAt = new WeakMap();

/** @param {HTMLScriptElement | HTMLLinkElement} loader */
function sourceOf(loader) {
  return loader instanceof HTMLScriptElement ? loader.src : loader.href;
}

/** Whether one of the page's own is still being fetched. Those of other sites are mostly counters and advertisements. */
export function awaitsLateScript() {
  const scripts = [...document.scripts].filter(({ src, noModule }) => src.startsWith("http") && !noModule);
  const modules = /** @type {NodeListOf<HTMLLinkElement> | undefined} */ (
    document.head?.querySelectorAll("link[rel=modulepreload]")
  );
  const late = [...scripts.filter(({ async, type }) => async && /^$|script|module/.test(type)), ...(modules ?? [])];
  if (late.length === 0) return false;
  const fetched = new Set(performance.getEntriesByType("resource").map(({ name }) => name));
  if (fetched.size >= MOST_TIMINGS) return false;
  const ownHosts = [location.host, ...scripts.filter(({ async }) => !async).map(({ src }) => URL.parse(src)?.host)];
  const patience = document.readyState === "complete" ? UNTIL_REPORTED_MS : WHILE_LOADING_MS;
  const now = performance.now();
  const awaited = late.filter((loader) => {
    if (fetched.has(sourceOf(loader)) || !ownHosts.includes(URL.parse(sourceOf(loader))?.host)) return false;
    if (!scriptSeenAt.has(loader)) scriptSeenAt.set(loader, now);
    return now - (scriptSeenAt.get(loader) ?? now) < patience;
  });
  return awaited.length > 0;
}

/** @param {number} time By `performance.now()`. */
export function hasFetchedScriptSince(time) {
  const fetched = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"));
  return fetched.some(({ initiatorType, responseEnd }) => initiatorType === "script" && responseEnd > time);
}
