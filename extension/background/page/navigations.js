// Follows a tab's navigations. Firefox's events need reading with care: a change of process reports an abort and a
// second beginning, a download reports completion, and an error page is committed like any other.

import { header, withoutFragment } from "../network/headers.js";

/** NS_BINDING_ABORTED, NS_BINDING_RETARGETED and NS_ERROR_ABORT, by name or by number. */
const ABORTED = /ABORT|RETARGETED|215239885[01]|2147500036/;
/** After an error, an error page or the real navigation follows within this time, if one does at all. */
const AFTERMATH_MS = 1000;

/**
 * @typedef {object} Navigation
 * @property {string} url
 * @property {string} [requestId]
 * @property {string} [method]
 * @property {number} [status]
 * @property {string} [refresh] Its `Refresh` header.
 * @property {boolean} [pdf]
 * @property {string} [error] Firefox's name for what went wrong.
 */

/**
 * @param {string} one
 * @param {string} other
 */
function isSameDocument(one, other) {
  return withoutFragment(one) === withoutFragment(other);
}

export class Navigations {
  /** The one that has begun and has not yet brought a document. @type {Navigation | null} */
  pending = null;
  /** The last one, if it brought an error page or no document. @type {Navigation | null} */
  failed = null;
  /** The one that brought the top document. @type {Navigation | null} */
  shown = null;
  /** Counts beginnings, within the document too. */
  begun = 0;
  commits = 0;
  /** The last to have begun. @type {Navigation | null} */
  #latest = null;
  /** The address of the one before it, whose error may still be on its way. */
  #formerUrl = "";
  #announce;

  /** @param {() => void} announce */
  constructor(announce) {
    this.#announce = announce;
  }

  /** Whether loading the top document again would send a form again. */
  get answersForm() {
    return this.shown?.method === "POST";
  }

  /** @param {Navigation} navigation */
  #begin(navigation) {
    if (this.#latest && this.#latest.url !== navigation.url) this.#formerUrl = this.#latest.url;
    this.pending = this.#latest = navigation;
    this.failed = null;
    this.begun++;
    this.#announce();
  }

  /** @param {Navigation} navigation */
  #endWithoutDocument(navigation) {
    if (this.pending !== navigation) return;
    this.failed = navigation;
    this.pending = null;
    this.#announce();
  }

  /** @param {string} url */
  onBeforeNavigate(url) {
    if (!this.pending?.requestId) this.#begin({ url });
  }

  /** @param {{requestId: string, url: string, method: string}} request */
  onRequest({ requestId, url, method }) {
    if (this.pending?.requestId === requestId) Object.assign(this.pending, { url, method, status: undefined });
    else this.#begin({ url, method, requestId });
  }

  /** @param {browser.webRequest._OnHeadersReceivedDetails} response */
  onResponse({ requestId, statusCode, responseHeaders = [] }) {
    const type = header(responseHeaders, "content-type");
    const refresh = header(responseHeaders, "refresh");
    if (this.pending?.requestId === requestId)
      Object.assign(this.pending, { status: statusCode, refresh, pdf: /^application\/(?:x-)?pdf/i.test(type) });
  }

  /** @param {{requestId: string, error: string}} request */
  onRequestFailed({ requestId, error }) {
    const navigation = [this.pending, this.failed].find((candidate) => candidate?.requestId === requestId);
    if (!navigation) return;
    if (ABORTED.test(error)) this.#endWithoutDocument(navigation);
    else this.#fail(navigation, error);
  }

  /**
   * @param {string} url
   * @param {string} error
   */
  onError(url, error) {
    const { pending } = this;
    if (!pending || (url === this.#formerUrl && url !== pending.url)) return;
    if (!ABORTED.test(error)) this.#fail(pending, pending.error ?? error);
    else if (!pending.requestId && pending.url === url)
      setTimeout(() => this.#endWithoutDocument(pending), AFTERMATH_MS);
  }

  /**
   * @param {Navigation} navigation
   * @param {string} error
   */
  #fail(navigation, error) {
    navigation.error = error;
    setTimeout(() => this.#endWithoutDocument(navigation), AFTERMATH_MS);
  }

  /** @param {string} url */
  onCommitted(url) {
    const { pending } = this;
    this.shown = pending && isSameDocument(pending.url, url) ? pending : { url };
    this.failed = this.shown.error ? this.shown : null;
    this.pending = null;
    this.commits++;
    this.begun++;
    this.#announce();
  }

  /** @param {string} url */
  onCompleted(url) {
    const { pending } = this;
    if (pending && (pending.requestId ? pending.status !== undefined : pending.url === url)) {
      if (isSameDocument(pending.url, url) || url !== this.shown?.url) this.#endWithoutDocument(pending);
    }
  }

  /** @param {string} url */
  onDownload(url) {
    if (this.pending && isSameDocument(this.pending.url, url)) this.#endWithoutDocument(this.pending);
  }

  onMovedWithinDocument() {
    if (!this.pending?.requestId) this.pending = null;
    this.begun++;
    this.#announce();
  }
}
