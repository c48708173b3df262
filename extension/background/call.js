import { Failure } from "./failure.js";

/** @typedef {(need: Protocol.Need) => Promise<void>} AskBridge */

/** One command under way: its tab, its cancellation, and what it may ask of the bridge. */
export class Call {
  #abort = new AbortController();
  #sites;
  #questions = 0;
  /** @type {Set<string>} Hosts that the user allowed while the command ran. */
  #admitted = new Set();

  /**
   * @param {number} tabId
   * @param {Protocol.SiteScope} sites
   * @param {AskBridge} askBridge
   * @param {boolean} trusted
   */
  constructor(tabId, sites, askBridge, trusted) {
    this.tabId = tabId;
    this.signal = this.#abort.signal;
    this.askBridge = askBridge;
    this.#sites = sites;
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
    return this.#sites.allowed !== null || this.#sites.blocked.length > 0;
  }

  /**
   * Whether the site rules let the command read a document at this address.
   * @param {string} url
   */
  mayEnter(url) {
    const host = hostOf(url);
    // A document with no host of its own, such as about:srcdoc, belongs to the page that made it.
    if (!host) return true;
    if (this.isBlocked(url)) return false;
    return this.#admitted.has(host) || !this.#sites.allowed || isUnder(host, this.#sites.allowed);
  }

  /** @param {string} url */
  isBlocked(url) {
    return isUnder(hostOf(url), this.#sites.blocked);
  }

  /**
   * Has the bridge ask the user about a site that is not yet allowed. Throws the refusal.
   * @param {string} url
   */
  async admit(url) {
    const host = hostOf(url);
    // The bridge decides even on a listed host. Only it knows public suffixes: allowing github.io allows no site under it.
    if (!host || this.#admitted.has(host) || (!this.#sites.allowed && !this.isBlocked(url))) return;
    this.#questions++;
    await this.askBridge({ kind: "visit", url }).finally(() => this.#questions--);
    this.#admitted.add(host);
  }

  /** Whether a page is held back while the user decides on its site. */
  get isAsking() {
    return this.#questions > 0;
  }

  /** @param {Failure} [reason] */
  abort(reason = new Failure("cancelled", "The call was cancelled.", "Call again to go on.")) {
    this.#abort.abort(reason);
  }
}

/** @param {string} url */
function hostOf(url) {
  const address = URL.parse(url.replace(/^(blob|view-source):/, ""));
  return address?.hostname.replace(/\.$/, "") ?? "";
}

/**
 * @param {string} host
 * @param {string[]} sites
 */
function isUnder(host, sites) {
  return sites.some((site) => host === site || host.endsWith(`.${site}`));
}
