// Serves the bridge's commands on a socket whose handshake is done.

import { switchBlocking } from "./blocking.js";
import { Call } from "./call.js";
import { isBrowserCommand, runCommand } from "./commands.js";
import { Failure } from "./failure.js";
import { reportsArrived, takeHappenings } from "./happenings.js";
import { followMakers, ownerOf } from "./makers.js";
import { listenerForUser } from "./presence.js";
import { blocksAny, isBlocked, noteSite, setBlocked, startSites, stopSites } from "./sites.js";
import { noteClosed, noteOpened, noteSelected, releaseAllTabs } from "./tabs.js";
import { whenAborted } from "./time.js";
import { connectMenu, setRules } from "./toolbar-menu.js";

/** @import { Socket } from "./socket.js" */

export class Session {
  #socket;
  #trusted;
  /** @type {Map<number, { call: Call, name: string }>} */
  #calls = new Map();
  /** @type {Map<number, PromiseWithResolvers<void>>} */
  #requests = new Map();
  #lastRequest = 0;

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
      const closed = new Failure(
        "page_gone",
        `Tab ${tabId} closed while the call ran.`,
        "List the tabs with browser_tabs.",
      );
      for (const { call, name } of this.#calls.values()) {
        // An action may close its own tab, and then has more to say.
        if (call.tabId === tabId && name !== "act" && !isBrowserCommand(name)) call.abort(closed);
      }
      noteClosed(tabId);
      this.#send({ type: "tabClosed", tabId });
    };
    const tell = (/** @type {Protocol.Wish} */ wish) => this.#send({ type: "user", wish });
    const onUser = listenerForUser(tell);
    const listen = (/** @type {"addListener" | "removeListener"} */ change) => {
      browser.runtime.onMessage[change](onUser);
      browser.tabs.onActivated[change](noteSelected);
      browser.tabs.onRemoved[change](onTabClosed);
      browser.webNavigation.onCreatedNavigationTarget[change](noteOpened);
      followMakers(change);
    };
    listen("addListener");
    connectMenu(this.#trusted ? null : tell);
    startSites((host) => this.#send({ type: "whichSite", host }));
    this.#socket.listen((message) => this.#receive(/** @type {Protocol.ToExtension} */ (message)));
    await this.#socket.closed;
    connectMenu(null);
    listen("removeListener");
    switchBlocking(false, this.#trusted);
    stopSites();
    const lost = new Failure("cancelled", "The link to the bridge closed.", "Call again.");
    this.#calls.forEach(({ call }) => call.abort(lost));
    this.#requests.forEach(({ reject }) => reject(lost));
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
      case "blocked":
        setBlocked(message.sites);
        switchBlocking(blocksAny(), this.#trusted);
        return this.#calls.forEach(
          ({ call, name }) => void (name === "navigate" || isBrowserCommand(name) || endIfBlocked(call)),
        );
      case "rules":
        return setRules(message.rules);
      case "site":
        return noteSite(message.host, message.site);
      case "response": {
        const { error, request } = message;
        const waiting = this.#requests.get(request);
        this.#requests.delete(request);
        return error ? waiting?.reject(new Failure(error.code, error.message, error.next)) : waiting?.resolve();
      }
    }
  }

  /** @param {Extract<Protocol.ToExtension, { type: "command" }>} command */
  async #run({ id, name, params, tabId, allowed, holdsForms }) {
    /** @param {Protocol.Need} need */
    const askBridge = async (need) => {
      call.signal.throwIfAborted();
      const request = ++this.#lastRequest;
      /** @type {PromiseWithResolvers<void>} */
      const waiting = Promise.withResolvers();
      this.#requests.set(request, waiting);
      this.#send({ type: "request", id, request, need });
      return waiting.promise;
    };
    const call = new Call(tabId ?? browser.tabs.TAB_ID_NONE, allowed, askBridge, this.#trusted);
    call.holdsForms = holdsForms;
    const aborted = whenAborted(call.signal);
    const happenings = async () => (isBrowserCommand(name) ? [] : takeHappenings(call));
    this.#calls.set(id, { call, name });
    try {
      const reply = /** @type {Protocol.JsonValue} */ (await Promise.race([runCommand(name, params, call), aborted]));
      if (!isBrowserCommand(name)) await Promise.race([reportsArrived(call.tabId), aborted]);
      this.#send({ type: "done", id, reply: reply ?? null, happenings: await happenings(), sent: call.sent });
    } catch (thrown) {
      const { code, message, next, controls } = Failure.from(thrown);
      // Nobody reads the reply to a cancelled command, so its side effects stay for the next one.
      const effects = code === "cancelled" ? [] : await happenings();
      this.#send({
        type: "failed",
        id,
        error: { code, message, next },
        controls,
        happenings: effects,
        sent: call.sent,
      });
    } finally {
      this.#calls.delete(id);
    }
  }
}

/** @param {Call} call One that was under way when the user blocked a site. */
async function endIfBlocked(call) {
  const tab = await call.tab().catch(() => null);
  if (tab && (await isBlocked(ownerOf(tab))))
    call.abort(new Failure("not_allowed", "The user has just blocked this site.", "Use another site, or ask them."));
}
