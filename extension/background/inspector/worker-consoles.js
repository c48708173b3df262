// Dedicated profile: has service workers and shared workers pass their console on to their site's pages. Firefox tells
// it to neither an extension nor BiDi, so a line is put before each one's script.

import { header } from "../network/headers.js";

const STRICT = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(["'])use strict\1/;

/**
 * Runs in the worker, joined into one line so that the script's line numbers stay.
 * @param {string} kind
 */
function relay(kind) {
  const channel = new BroadcastChannel("foxhand:console");
  const send = (/** @type {string} */ level, /** @type {unknown[]} */ values, /** @type {string} */ source) => {
    try {
      channel.postMessage({ kind, level, values, source });
    } catch {
      channel.postMessage({ kind, level, values: values.map(String), source });
    }
  };
  for (const level of /** @type {const} */ (["debug", "log", "info", "warn", "error"])) {
    const original = console[level];
    console[level] = (...values) => {
      send(level, values, new Error().stack?.split("\n")[1]?.replace(/^.*?@/, "") ?? "");
      original(...values);
    };
  }
  addEventListener("error", (it) => send("error", ["Uncaught", it.message], `${it.filename}:${it.lineno}:${it.colno}`));
  addEventListener("unhandledrejection", (it) => send("error", ["Uncaught (in promise)", it.reason], location.href));
}

/** @param {browser.webRequest._OnBeforeSendHeadersDetails} request */
function onScript({ requestId, requestHeaders = [] }) {
  const destination = header(requestHeaders, "sec-fetch-dest");
  const isService = header(requestHeaders, "service-worker") === "script";
  if (!isService && destination !== "sharedworker") return;
  const line = `(${relay})("${isService ? "service" : "shared"} worker");`.replace(/\s*\n\s*/g, " ");
  const filter = browser.webRequest.filterResponseData(requestId);
  filter.onstop = () => filter.close();
  filter.ondata = ({ data }) => {
    const start = new TextDecoder().decode(data.slice(0, 4096));
    if (!start.startsWith("#!"))
      filter.write(new TextEncoder().encode((STRICT.test(start) ? `"use strict";` : "") + line));
    filter.write(data);
    filter.ondata = (rest) => filter.write(rest.data);
  };
}

export function relayWorkerConsoles() {
  const scripts = { urls: ["http://*/*", "https://*/*"], types: /** @type {["script"]} */ (["script"]), tabId: -1 };
  browser.webRequest.onBeforeSendHeaders.addListener(onScript, scripts, ["blocking", "requestHeaders"]);
}

export function stopRelaying() {
  browser.webRequest.onBeforeSendHeaders.removeListener(onScript);
}
