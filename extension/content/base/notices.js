// What a document tells the background script without being asked.

/**
 * @typedef {object} PageMessage
 * @property {string} text
 * @property {boolean} urgent Whether it is marked as an alert, a toast or an error, rather than as a status or a note.
 * @property {boolean} isError
 * @property {boolean} onArrival Whether it came before any action in its document.
 */

/** @typedef {{happening: Protocol.Happening} | {messages: PageMessage[]} | {follow: string} | {answerUsed: true}
 *   | {user: "stop" | "takeOver"} | {recorded: Protocol.UserInput}} PageNotice */

/** @param {PageNotice} notice */
export function tellBackground(notice) {
  return browser.runtime.sendMessage({ pageNotice: notice }).catch(() => {});
}

/** @param {string} text */
export function advise(text) {
  return tellBackground({ happening: { kind: "note", text } });
}
