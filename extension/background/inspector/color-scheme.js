// The colour scheme that pages see. Firefox has one for all tabs, so it lasts as long as the tab that set it.

/** @type {number | null} */
let setter = null;

/**
 * @param {number} tabId
 * @param {Protocol.ColorScheme | null} scheme Null undoes what this tab has set.
 */
export async function setColorScheme(tabId, scheme) {
  if (!scheme && setter !== tabId) return;
  setter = scheme && tabId;
  const setting = browser.browserSettings.overrideContentColorScheme;
  await (scheme ? setting.set({ value: scheme }) : setting.clear({}));
}
