// Puts a question to the user in a small window of the extension, which no page and no tool can reach.

const PAGE = browser.runtime.getURL("pages/ask.html");

/**
 * @param {Protocol.Question} question
 * @param {AbortSignal} signal Withdraws the question.
 * @returns {Promise<Protocol.Answer>} Closing the window answers "deny".
 */
export async function askUser(question, signal) {
  const url = `${PAGE}?${crypto.randomUUID()}`;
  /** @type {PromiseWithResolvers<Protocol.Answer>} */
  const { promise, resolve } = Promise.withResolvers();
  const deny = () => resolve("deny");

  /** @param {browser.runtime.Port} port */
  const converse = (port) => {
    if (port.sender?.url !== url) return;
    port.onMessage.addListener((message) => resolve(/** @type {{ answer: Protocol.Answer }} */ (message).answer));
    port.onDisconnect.addListener(deny);
    port.postMessage(question);
  };

  if (signal.aborted) return "deny";
  signal.addEventListener("abort", deny);
  browser.runtime.onConnect.addListener(converse);
  const { id } = await browser.windows.create({ url, type: "popup", width: 480, height: 440 });
  try {
    return await promise;
  } finally {
    browser.runtime.onConnect.removeListener(converse);
    // The user may have closed it already.
    if (id !== undefined) await browser.windows.remove(id).catch(() => {});
  }
}
