// JSON messages over a WebSocket to the bridge.

/** JSON.stringify writes half an emoji as an escape, which no strict parser takes. An escaped backslash is skipped. */
const LONE_SURROGATE = /\\\\|\\ud[89a-f][0-9a-f]{2}/g;

export class Socket {
  #socket;
  /** @type {unknown[]} */
  #inbox = [];
  /** @type {((message: unknown) => void) | null} */
  #listener = null;

  /** @param {number} port */
  constructor(port) {
    // Firefox delays a retry of the same address by up to a minute; a fresh path connects at once.
    this.#socket = new WebSocket(`ws://127.0.0.1:${port}/${crypto.randomUUID()}`);
    this.#socket.onmessage = ({ data }) => this.#deliver(data);
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => this.#socket.addEventListener("close", () => resolve()));
    /** @type {Promise<boolean>} */
    this.opened = new Promise((resolve) => {
      this.#socket.onopen = () => resolve(true);
      void this.closed.then(() => resolve(false));
    });
  }

  /** @param {string} data */
  #deliver(data) {
    let message;
    try {
      message = JSON.parse(data);
    } catch {
      return this.close();
    }
    if (this.#listener) this.#listener(message);
    else this.#inbox.push(message);
  }

  /** @param {Protocol.Handshake | Protocol.FromExtension} message */
  send(message) {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(
      JSON.stringify(message).replace(LONE_SURROGATE, (match) => (match === "\\\\" ? match : "\ufffd")),
    );
  }

  /** @returns {Promise<Protocol.Handshake | undefined>} The next message, or nothing once the socket has closed. */
  async next() {
    if (this.#inbox.length === 0) {
      const arrived = new Promise((resolve) => this.#socket.addEventListener("message", resolve, { once: true }));
      await Promise.race([arrived, this.closed]);
    }
    return /** @type {Protocol.Handshake | undefined} */ (this.#inbox.shift());
  }

  /** @param {(message: unknown) => void} listener Gets every message from here on, those that wait first. */
  listen(listener) {
    this.#listener = listener;
    this.#inbox.splice(0).forEach(listener);
  }

  close() {
    this.#socket.close();
  }
}
