// A person at the mouse and keyboard of a dedicated Firefox. A client only tells them where things are on the screen.

import { contentOf } from "./replies.js";
import { until } from "./until.js";

export function personAt(desktop, client, tabId) {
  const xdotool = (...args) => desktop.run("xdotool", ...args.map(String));
  const look = async (script) => JSON.parse(contentOf(await client.call("browser_evaluate", { script, tabId })));
  return {
    /** Waits until the page shows an element, and clicks it. */
    async click(selector, text = "") {
      const { x, y } = await until(
        () =>
          look(`
        const found = [...document.querySelectorAll(${JSON.stringify(selector)})].find((it) => it.textContent.includes(${JSON.stringify(text)}));
        if (!found || document.readyState !== "complete") return null;
        found.scrollIntoView({ block: "center" });
        await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        const { x, y, width, height } = found.getBoundingClientRect();
        return { x: mozInnerScreenX + x + Math.min(width / 2, 30), y: mozInnerScreenY + y + height / 2 };`),
        `${selector} ${text}`,
      );
      await xdotool("mousemove", Math.round(x), Math.round(y), "click", 1);
    },
    type: (text) => xdotool("type", "--delay", 30, text),
    keys: (...keys) => xdotool("key", "--delay", 30, ...keys),
    sees: (expression) => until(() => look(`Boolean(${expression})`), expression),
  };
}
