// Notices what a page makes.

/**
 * Until `signal` aborts, passes each object that the page makes with a constructor to `listener`.
 * @param {string} name
 * @param {AbortSignal} signal
 * @param {(made: any) => void} listener
 */
function overhearConstructor(name, signal, listener) {
  try {
    const page = window.wrappedJSObject;
    const [original, { construct }] = [page[name], page.Reflect];
    const traps = new page.Object();
    traps.construct = exportFunction((/** @type {unknown[]} */ ...parts) => {
      const made = construct(...parts);
      if (!signal.aborted) listener(XPCNativeWrapper(made));
      return made;
    }, window);
    const standIn = (page[name] = original.prototype.constructor = new page.Proxy(original, traps));
    signal.addEventListener("abort", () => {
      if (page[name] === standIn) page[name] = original.prototype.constructor = original;
    });
  } catch {
    // A page that was already running may have frozen or removed it.
  }
}
