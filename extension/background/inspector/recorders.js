// Puts the console recorder into documents: all of them in the dedicated profile, and in the everyday one only those
// of the hosts that clients' tabs load.

import { framesOf } from "../frame-tree.js";

const RECORDER = ["previews", "log", "constructors", "sockets", "site-workers", "recorder"];

export class Recorders {
  #files;
  #trusted;
  /** @type {Map<string, Promise<browser.contentScripts.RegisteredContentScript | null>>} By match pattern. */
  #registrations = new Map();
  /** @type {Map<number, (request: {url: string}) => Promise<object>>} */
  #followers = new Map();

  /** @param {boolean} trusted */
  constructor(trusted) {
    this.#trusted = trusted;
    this.#files = (trusted ? RECORDER : [...RECORDER, "only-if-watched"]).map(
      (name) => `/content/inspector/${name}.js`,
    );
  }

  async start() {
    if (this.#trusted) await this.#register("<all_urls>");
  }

  /** @param {number} tabId */
  async watch(tabId) {
    if (this.#trusted) return;
    // The request waits, so that the recorder is there before the document's first script.
    const follow = (/** @type {{url: string}} */ { url }) => this.#registerHost(url).then(() => ({}));
    this.#followers.set(tabId, follow);
    /** @type {browser.webRequest.RequestFilter} */
    const documents = { urls: ["http://*/*", "https://*/*"], tabId, types: ["main_frame", "sub_frame"] };
    browser.webRequest.onBeforeRequest.addListener(follow, documents, ["blocking"]);
    for (const { frameId, url } of await framesOf(tabId)) {
      await this.#registerHost(url);
      // Not awaited, since the page may hang.
      void this.ask(tabId, frameId, "startRecording");
    }
  }

  /** @param {number} tabId */
  forget(tabId) {
    const follow = this.#followers.get(tabId);
    if (!follow) return;
    this.#followers.delete(tabId);
    browser.webRequest.onBeforeRequest.removeListener(follow);
    browser.tabs.sendMessage(tabId, { inspectorRequest: "stopRecording" }).catch(() => {});
    if (this.#followers.size === 0) this.#unregister();
  }

  stop() {
    for (const tabId of this.#followers.keys()) this.forget(tabId);
    this.#unregister();
  }

  /**
   * Asks a frame's recorder, which is put there first if need be.
   * @param {number} tabId
   * @param {number} frameId
   * @param {string} inspectorRequest
   * @param {object} [params]
   * @returns {Promise<any>} Undefined where Firefox allows no content script.
   */
  async ask(tabId, frameId, inspectorRequest, params) {
    const send = () =>
      browser.tabs.sendMessage(tabId, { inspectorRequest, params }, { frameId }).catch(() => undefined);
    let answer = await send();
    if (answer === undefined) {
      // All at once: a file that strayed alone into the next document would keep the whole recorder out of it.
      const injection = { target: { tabId, frameIds: [frameId] }, files: this.#files, injectImmediately: true };
      // It fails if another request has just injected them, which does no harm.
      await browser.scripting.executeScript(injection).catch(() => {});
      answer = await send();
    }
    return answer === undefined ? undefined : JSON.parse(answer);
  }

  /** @param {string} url */
  async #registerHost(url) {
    const address = URL.parse(url);
    if (address && /^https?:$/.test(address.protocol) && this.#followers.size > 0) {
      await this.#register(`*://${address.hostname}/*`);
    }
  }

  /** @param {string} pattern */
  #register(pattern) {
    const register = () =>
      browser.contentScripts.register({
        matches: [pattern],
        js: this.#files.map((file) => ({ file })),
        runAt: "document_start",
        allFrames: true,
        matchAboutBlank: true,
        matchOriginAsFallback: true,
      });
    const registration = this.#registrations.get(pattern) ?? register().catch(() => null);
    this.#registrations.set(pattern, registration);
    return registration;
  }

  #unregister() {
    for (const registration of this.#registrations.values()) void registration.then((script) => script?.unregister());
    this.#registrations.clear();
  }
}
