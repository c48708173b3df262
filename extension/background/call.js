import { Failure } from "./failure.js";
import { blocksAny, isBlocked, siteOf } from "./sites.js";

/** @typedef {(need: Protocol.Need) => Promise<void>} AskBridge */

/** One command under way: its tab, its cancellation, and what it may ask of the bridge. */
export class Call {
  /** Whether the command has given the page its input. @type {Protocol.Sent} */
  sent = "no";
  /** Advice for this command's reply, and no other. @type {Set<string>} */
  notes = new Set();
  /** Whether a form that is sent meanwhile waits for the gate. */
  holdsForms = false;
  /** Whether Foxhand's own walk of a whole page, and no script of that page, is what keeps it busy. */
  isWalkingPage = false;
  #abort = new AbortController();
  #allowed;
  #questions = 0;
  /** @type {Set<string>} Sites that the user allowed while the command ran. */
  #admitted = new Set();

  /**
   * @param {number} tabId
   * @param {string[] | null} allowed The sites that it may touch. Null allows all that are not blocked.
   * @param {AskBridge} askBridge
   * @param {boolean} trusted
   */
  constructor(tabId, allowed, askBridge, trusted) {
    this.tabId = tabId;
    this.signal = this.#abort.signal;
    this.askBridge = askBridge;
    this.#allowed = allowed;
    /** @type {((frame: number, actions: object[]) => Promise<void>) | null} Null in the everyday profile. */
    this.trustedInput = trusted
      ? (frame, actions) => askBridge({ kind: "trustedInput", frame, actions: /** @type {never} */ (actions) })
      : null;
  }

  /** The tab as it is now. */
  tab() {
    return browser.tabs.get(this.tabId).catch(() => {
      throw new Failure("page_gone", `Tab ${this.tabId} has closed.`, "List the tabs with browser_tabs.");
    });
  }

  get hasSiteRules() {
    return this.#allowed !== null || blocksAny();
  }

  /**
   * Whether the site rules let the command read a document at this address.
   * @param {string} url
   */
  async mayEnter(url) {
    const site = this.hasSiteRules ? await siteOf(url) : "";
    // A frame with no site of its own is reached only through the page that made it.
    if (!site) return true;
    return !(await isBlocked(url)) && (this.#admitted.has(site) || (this.#allowed?.includes(site) ?? true));
  }

  /**
   * Those of some addresses that it may not enter.
   * @param {string[]} urls
   */
  async barred(urls) {
    const distinct = this.hasSiteRules ? [...new Set(urls)] : [];
    const verdicts = await Promise.all(distinct.map((url) => this.mayEnter(url)));
    return new Set(distinct.filter((_, index) => !verdicts[index]));
  }

  /**
   * Has the bridge ask the user about a site that is not yet allowed. Throws the refusal.
   * @param {string} url
   */
  async admit(url) {
    if (await this.mayEnter(url)) return;
    await this.awaitUser({ kind: "visit", url });
    this.#admitted.add(await siteOf(url));
  }

  /** @param {Protocol.Need} need One about which the bridge may have to ask. */
  awaitUser(need) {
    this.#questions++;
    return this.askBridge(need).finally(() => this.#questions--);
  }

  /** Whether a request is held back while the user decides on it. */
  get isAsking() {
    return this.#questions > 0;
  }

  /** @param {Failure} [reason] */
  abort(reason = new Failure("cancelled", "The call was cancelled.", "Call again to go on.")) {
    this.#abort.abort(reason);
  }
}
