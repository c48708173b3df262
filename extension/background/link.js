// Keeps a connection to the bridge for as long as the extension is on.

import { showBadge } from "./badge.js";
import { greet } from "./handshake.js";
import { pair } from "./pairing.js";
import { Session } from "./session.js";
import { everydaySettings } from "./settings.js";
import { Socket } from "./socket.js";

/** @import { Greeting, Key } from "./handshake.js" */

const RETRY_MS = 750;
/** A program that accepts the connection and then says nothing must not hold the extension for good. */
const GREETING_MS = 10_000;

export class Link {
  /** @type {{ port: number, key: Key } | null} */
  #dedicated = null;
  #stopped = false;
  #needsPairing = false;
  #wasConnected = false;
  /** @type {Socket | null} */
  #socket = null;
  #connected = false;

  /**
   * Resolves when it is stopped, or when a pairing was refused or revoked.
   * @param {{ port: number, key: Key } | null} dedicated What the bridge gave its own Firefox.
   */
  async run(dedicated) {
    this.#dedicated = dedicated;
    showBadge("noBridge");
    while (!this.#stopped) {
      const outcome = await this.#connect().catch(() => /** @type {const} */ ("failed"));
      this.#socket?.close();
      // Only the user's click leads to a pairing prompt, so that nothing on the port can pester them with one.
      if (this.#stopped || outcome === "refused" || (outcome === "unknownKey" && this.#wasConnected)) return;
      this.#needsPairing = outcome === "unknownKey" && !this.#dedicated;
      if (this.#needsPairing || outcome === "paired") continue;
      showBadge(outcome === "busy" || outcome === "oldBridge" || outcome === "oldExtension" ? outcome : "noBridge");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  stop() {
    this.#stopped = true;
    if (this.#connected) this.#socket?.send({ type: "switchedOff" });
    this.#socket?.close();
  }

  /** @returns {Promise<Greeting | "paired" | "refused">} */
  async #connect() {
    const { port, key } = this.#dedicated ?? (await everydaySettings());
    if (this.#stopped) return "failed";
    const socket = (this.#socket = new Socket(port));
    if (!(await socket.opened)) return "failed";
    if (!key || this.#needsPairing) {
      showBadge("pairing");
      return pair(socket, port);
    }
    const patience = setTimeout(() => socket.close(), GREETING_MS);
    const greeting = await greet(socket, port, key, this.#dedicated !== null).finally(() => clearTimeout(patience));
    if (greeting !== "welcome") return greeting;
    this.#connected = this.#wasConnected = true;
    showBadge("connected");
    await new Session(socket, this.#dedicated !== null).serve();
    this.#connected = false;
    return greeting;
  }
}
