// Whether a download has a cause: a client's action, or the user's own click. A page alone may not fill the disk.

/** An export may take a while to prepare. */
const AFTER_ACTION_MS = 120_000;
const AFTER_NAVIGATION_MS = 40_000;
/** How long Firefox counts a page as just having been used. */
const ACTIVATION_MS = 5000;
const FILES_FOR_AN_ACTION = 10;

/** @type {Map<number, {by: "action" | "navigation", at: number, left: number}>} */
const causes = new Map();

/** @param {number} tabId */
export function noteAction(tabId) {
  causes.set(tabId, { by: "action", at: Date.now(), left: FILES_FOR_AN_ACTION });
}

/** @param {number} tabId */
export function noteNavigation(tabId) {
  causes.set(tabId, { by: "navigation", at: Date.now(), left: FILES_FOR_AN_ACTION });
}

/** @param {number} tabId */
export function forgetCause(tabId) {
  causes.delete(tabId);
}

/**
 * Counts the download against its cause, if it has one.
 * @param {number} tabId
 * @param {boolean} isDocument Whether it is the answer to a navigation of the whole tab.
 */
export async function takeCause(tabId, isDocument) {
  const cause = causes.get(tabId) ?? { by: "navigation", at: 0, left: FILES_FOR_AN_ACTION };
  causes.set(tabId, cause);
  const age = Date.now() - cause.at;
  const isOfClient = cause.by === "action" ? age < AFTER_ACTION_MS : isDocument && age < AFTER_NAVIGATION_MS;
  if (isOfClient && cause.left-- > 0) return true;
  const { isActive, hasBeenActive } = await activationOf(tabId);
  const isOwnInput = cause.by === "action" && age < 2 * ACTIVATION_MS;
  return (isActive && !isOwnInput) || (hasBeenActive && cause.left-- > 0);
}

/** @param {number} tabId */
async function activationOf(tabId) {
  const code = "[navigator.userActivation.isActive, navigator.userActivation.hasBeenActive]";
  // Where scripts may not enter, as in the PDF viewer, only the user can have asked.
  const [[isActive, hasBeenActive]] = await browser.tabs.executeScript(tabId, { code }).catch(() => [[true, true]]);
  return { isActive, hasBeenActive };
}
