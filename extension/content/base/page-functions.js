// Standing in for the page's own functions, and calling its callbacks.

/**
 * @param {any} owner An object as the page sees it.
 * @param {string} name
 * @param {(proceed: () => any, self: any, args: any[]) => unknown} replacement
 * @returns {() => void} Puts the original back.
 */
export function replacePageFunction(owner, name, replacement) {
  try {
    const original = owner[name];
    const wasOwn = Object.hasOwn(owner, name);
    let standing = true;
    /** @this {unknown} @param {unknown[]} args */
    function replaced(...args) {
      const proceed = () => Reflect.apply(original, this, args);
      return standing ? replacement(proceed, this, args) : proceed();
    }
    owner[name] = exportFunction(replaced, window);
    const installed = owner[name];
    return () => {
      standing = false;
      if (owner[name] !== installed) return;
      if (wasOwn) owner[name] = original;
      else delete owner[name];
    };
  } catch {
    // A page may freeze its functions, and then goes unobserved.
    return () => {};
  }
}

/** Replaces a function for as long as its giver sees fit. @typedef {(...replacing: Parameters<typeof replacePageFunction>) => unknown} Replace */

/** @param {() => unknown} callback */
export function runForPage(callback) {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
}

/** When the page last asked for data, by `Date.now()`. Firefox tells the background script only some time later. */
export let requestedAt = 0;

/** @param {Replace} replace */
export function noteRequests(replace) {
  const page = window.wrappedJSObject;
  for (const [owner, name] of [
    [page, "fetch"],
    [page.XMLHttpRequest?.prototype, "send"],
  ]) {
    replace(owner, name, (proceed) => {
      requestedAt = Date.now();
      return proceed();
    });
  }
}

// In the everyday profile the extension may be removed under a running page, so nothing stays in it for good.
if ("isDedicated" in globalThis) noteRequests(replacePageFunction);
