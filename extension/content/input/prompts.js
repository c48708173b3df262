// Stands in for the page's functions that raise a prompt of Firefox's own, which no page element could answer.

import { advise } from "../base/notices.js";
import { replacePageFunction } from "../base/page-functions.js";
/** @import { Replace } from "../base/page-functions.js" */

/** Notes that are still on their way, which a reply should wait for. @type {Set<Promise<unknown>>} */
const notesUnderWay = new Set();

export function promptsNamed() {
  return Promise.allSettled(notesUnderWay);
}

/** @param {Promise<unknown>} note */
function keepUntilTold(note) {
  notesUnderWay.add(note);
  note.finally(() => notesUnderWay.delete(note)).catch(() => {});
}

/**
 * The print dialog would stop the page until a person closes it.
 * @param {Replace} replace
 */
export function holdBackPrinting(replace) {
  replace(window.wrappedJSObject, "print", () => {
    const instead = "browser_read gives its text, and browser_screenshot a picture.";
    keepUntilTold(advise(`The page wanted to print. Firefox's print dialog was held back: ${instead}`));
  });
}

/** @param {Replace} replace */
export function namePermissionPrompts(replace) {
  const page = window.wrappedJSObject;
  /** @type {[any, string, (args: any[]) => string][]} */
  const askers = [
    [page.Geolocation?.prototype, "getCurrentPosition", () => "geolocation"],
    [page.Geolocation?.prototype, "watchPosition", () => "geolocation"],
    [page.Notification, "requestPermission", () => "notifications"],
    [page.MediaDevices?.prototype, "getUserMedia", ([wanted]) => (wanted?.video ? "camera" : "microphone")],
    [page.StorageManager?.prototype, "persist", () => "persistent-storage"],
  ];
  for (const [owner, name, permissionFor] of askers) {
    replace(owner, name, (proceed, _, args) => {
      keepUntilTold(namePermission(permissionFor(args)));
      return proceed();
    });
  }
}

/** @param {string} name As in the Permissions API. */
async function namePermission(name) {
  const { state } = await navigator.permissions.query({ name: /** @type {PermissionName} */ (name) });
  if (state === "granted") return;
  const asked = `The page asked for the permission "${name}"`;
  const instead = name === "geolocation" && "isDedicated" in globalThis ? " browser_emulate can give it a place." : "";
  await advise(
    state === "denied"
      ? `${asked}, which Firefox refused.${instead}`
      : `${asked}. Only the user can answer Firefox's prompt; the page can be used meanwhile.${instead}`,
  );
}

/** How long a loading page is kept from printing, in the everyday profile. After that it is the user who prints. */
const LOADING_PRINT_MS = 5000;
let holdsBackPrinting = "isDedicated" in globalThis;
if (holdsBackPrinting) holdBackPrinting(replacePageFunction);

/** A page may print as it loads, before any action. */
export function holdBackPrintingWhileLoading() {
  if (holdsBackPrinting || document.readyState === "complete") return;
  holdsBackPrinting = true;
  holdBackPrinting((...replacing) => setTimeout(replacePageFunction(...replacing), LOADING_PRINT_MS));
}
