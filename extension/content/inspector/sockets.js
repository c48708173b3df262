// The messages of one document's WebSockets, which Firefox shows to no extension and not over BiDi.

const SOCKETS_KEPT = 20;
const SOCKET_MESSAGES = 200;
const SOCKET_TEXT = 2000;

const socketLog = {
  /** @type {Map<WebSocket, Protocol.StreamMessages & { url: string, made: number }>} Oldest first. */
  sockets: new Map(),

  /** @param {AbortSignal} signal */
  start(signal) {
    signal.addEventListener("abort", () => this.sockets.clear());
    let isOverhearing = false;
    overhearConstructor("WebSocket", signal, (/** @type {WebSocket} */ socket) => {
      if (!isOverhearing) this.overhearSending(signal);
      isOverhearing = true;
      this.sockets.set(socket, { url: socket.url, made: Date.now(), messages: [], total: 0 });
      for (const old of [...this.sockets.keys()].slice(0, -SOCKETS_KEPT)) this.sockets.delete(old);
      socket.addEventListener("message", ({ data }) => this.note(socket, "received", data), { signal });
      socket.addEventListener("close", (end) => this.note(socket, "closed", `${end.code} ${end.reason}`.trim()), {
        signal,
      });
    });
  },

  /** @param {AbortSignal} signal */
  overhearSending(signal) {
    const prototype = window.wrappedJSObject.WebSocket.prototype;
    const original = prototype.send;
    prototype.send = exportFunction(
      /** @this {WebSocket} @param {unknown[]} values */
      function (...values) {
        Reflect.apply(original, this, values);
        if (!signal.aborted && this.readyState === WebSocket.OPEN) socketLog.note(this, "sent", values[0]);
      },
      window,
    );
    const installed = prototype.send;
    signal.addEventListener("abort", () => {
      if (prototype.send === installed) prototype.send = original;
    });
  },

  /**
   * @param {WebSocket} socket
   * @param {string} kind
   * @param {any} data
   */
  note(socket, kind, data) {
    const log = this.sockets.get(socket);
    if (!log) return;
    const whole = typeof data === "object" ? `(binary, ${data?.byteLength ?? data?.size} bytes)` : String(data);
    const text = whole.length > SOCKET_TEXT ? `${whole.slice(0, SOCKET_TEXT)}… (${whole.length} characters)` : whole;
    log.total++;
    if (log.messages.push({ kind, text }) > SOCKET_MESSAGES) log.messages.shift();
  },

  /**
   * The socket of a request: the one to its address that was made nearest to its start.
   * @param {{url: string, started: number}} request
   */
  read({ url, started }) {
    const logs = [...this.sockets.values()].filter((log) => log.url === url && started >= performance.timeOrigin);
    return logs.sort((one, other) => Math.abs(one.made - started) - Math.abs(other.made - started))[0];
  },
};
