// Serves the bridge's commands on a socket whose handshake is done.

import { Call } from "./call.js";
import { isBrowserCommand, runCommand } from "./commands.js";
import { Failure } from "./failure.js";
import { reportsArrived, takeHappenings } from "./happenings.js";
import { releaseAllTabs, releaseTab } from "./tabs.js";
import { whenAborted } from "./time.js";

/** @import { Socket } from "./socket.js" */

export class Session {
  #socket;
  #trusted;
  /** @type {Map<number, { call: Call, name: string }>} */
  #calls = new Map();
  /** @type {Map<number, PromiseWithResolvers<void>>} */
  #favours = new Map();
  #lastFavour = 0;

  /**
   * @param {Socket} socket
   * @param {boolean} trusted Whether the bridge can make trusted input in this Firefox.
   */
  constructor(socket, trusted) {
    this.#socket = socket;
    this.#trusted = trusted;
  }

  /** Resolves when the socket has closed and every command is stopped. */
  async serve() {
    /** @param {number} tabId */
    const onTabClosed = (tabId) => {
      const closed = new Failure("page_gone", `Tab ${tabId} closed while the call ran.`, "List the tabs with browser_tabs.");
      for (const { call, name } of this.#calls.values()) {
        // An action may close its own tab, and then has more to say.
        if (call.tabId === tabId && name !== "act" && !isBrowserCommand(name)) call.abort(closed);
      }
      releaseTab(tabId);
      this.#send({ type: "tabClosed", tabId });
    };
    browser.tabs.onRemoved.addListener(onTabClosed);
    this.#socket.listen((message) => this.#receive(/** @type {Protocol.ToExtension} */ (message)));
    await this.#socket.closed;
    browser.tabs.onRemoved.removeListener(onTabClosed);
    const lost = new Failure("cancelled", "The link to the bridge closed.", "Call again.");
    this.#calls.forEach(({ call }) => call.abort(lost));
    this.#favours.forEach(({ reject }) => reject(lost));
    releaseAllTabs();
  }

  /** @param {Protocol.FromExtension} message */
  #send(message) {
    this.#socket.send(message);
  }

  /** @param {Protocol.ToExtension} message */
  #receive(message) {
    switch (message.type) {
      case "command":
        return void this.#run(message);
      case "cancel":
        return this.#calls.get(message.id)?.call.abort();
      case "granted": {
        const { error, favour } = message;
        const waiting = this.#favours.get(favour);
        this.#favours.delete(favour);
        return error ? waiting?.reject(new Failure(error.code, error.message, error.next)) : waiting?.resolve();
      }
    }
  }

  /** @param {Extract<Protocol.ToExtension, { type: "command" }>} command */
  async #run({ id, name, params, tabId, sites }) {
    /** @param {Protocol.Need} need */
    const askBridge = async (need) => {
      call.signal.throwIfAborted();
      const favour = ++this.#lastFavour;
      /** @type {PromiseWithResolvers<void>} */
      const waiting = Promise.withResolvers();
      this.#favours.set(favour, waiting);
      this.#send({ type: "favour", id, favour, need });
      return waiting.promise;
    };
    const call = new Call(tabId ?? browser.tabs.TAB_ID_NONE, sites, askBridge, this.#trusted);
    const aborted = whenAborted(call.signal);
    const happenings = () => (isBrowserCommand(name) ? [] : takeHappenings(call));
    this.#calls.set(id, { call, name });
    try {
      const reply = /** @type {Protocol.JsonValue} */ (await Promise.race([runCommand(name, params, call), aborted]));
      if (!isBrowserCommand(name)) await Promise.race([reportsArrived(call.tabId), aborted]);
      this.#send({ type: "done", id, reply: reply ?? null, happenings: happenings() });
    } catch (thrown) {
      const { code, message, next, controls } = Failure.from(thrown);
      // Nobody reads the reply to a cancelled command, so its side effects stay for the next one.
      const effects = code === "cancelled" ? [] : happenings();
      this.#send({ type: "failed", id, error: { code, message, next }, controls, happenings: effects });
    } finally {
      this.#calls.delete(id);
    }
  }
}
