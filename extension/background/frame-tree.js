// What Firefox knows of a tab's frames, without asking any of them.

/**
 * None once the tab has closed.
 * @param {number} tabId
 */
export async function framesOf(tabId) {
  return (await browser.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? [];
}
