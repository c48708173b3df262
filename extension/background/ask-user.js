// Puts a question to the user in a small window of the extension, which no page and no tool can reach.

import { countQuestion } from "./badge.js";
import { selectTab } from "./tabs.js";

const PAGE = browser.runtime.getURL("pages/ask.html");
let openQuestions = 0;

/**
 * Firefox gives a new window the size of the one in front, which may be a question's.
 * @param {browser.windows.Window} created
 */
async function giveUsualSize({ id = 0, type }) {
  const usual = (await browser.windows.getAll({ windowTypes: ["normal"] })).find((other) => other.id !== id);
  if (type === "normal" && usual) await browser.windows.update(id, { width: usual.width, height: usual.height });
}

/**
 * @param {Protocol.Question} question
 * @param {AbortSignal} signal Withdraws the question.
 * @param {{hasApp?: boolean}} [options] While the app asks too, the window waits for the user to come to Firefox.
 * @returns {Promise<Protocol.Answer>} Closing the window answers "deny".
 */
export async function askUser(question, signal, { hasApp = false } = {}) {
  const url = `${PAGE}?${crypto.randomUUID()}`;
  const scene = "scene" in question ? question.scene : null;
  /** @type {PromiseWithResolvers<Protocol.Answer>} */
  const { promise, resolve } = Promise.withResolvers();
  const deny = () => resolve("deny");

  /** @param {browser.runtime.Port} port */
  const converse = (port) => {
    if (port.sender?.url !== url) return;
    port.onMessage.addListener((/** @type {{ answer?: Protocol.Answer }} */ { answer }) => {
      if (answer) resolve(answer);
      else if (scene) void selectTab(scene.tabId, true).then(raise);
    });
    port.onDisconnect.addListener(deny);
    port.postMessage(question);
  };
  /** @type {Promise<browser.windows.Window> | undefined} */
  let window;
  // A request must leave the page in view.
  const size =
    question.kind === "task"
      ? { width: 420, height: 330, left: 0, top: screen.availHeight - 330 }
      : { width: 580, height: scene ? 720 : 440 };
  const open = () => (window ??= browser.windows.create({ url, type: "popup", ...size }));
  const raise = async () => browser.windows.update((await open()).id ?? 0, { focused: true });
  const onFocus = (/** @type {number} */ id) => void (id !== browser.windows.WINDOW_ID_NONE && open());

  if (signal.aborted) return "deny";
  signal.addEventListener("abort", deny);
  browser.runtime.onConnect.addListener(converse);
  browser.windows.onFocusChanged.addListener(onFocus);
  browser.windows.onCreated.addListener(giveUsualSize);
  openQuestions++;
  countQuestion(1);
  try {
    const isHere = !hasApp || (await browser.windows.getAll()).some(({ focused }) => focused);
    if (isHere && !signal.aborted) await open();
    return await promise;
  } finally {
    countQuestion(-1);
    browser.runtime.onConnect.removeListener(converse);
    browser.windows.onFocusChanged.removeListener(onFocus);
    // The user may have closed it already.
    await window?.then(({ id = 0 }) => browser.windows.remove(id)).catch(() => {});
    if (--openQuestions === 0) browser.windows.onCreated.removeListener(giveUsualSize);
  }
}
