// The app's window, driven through WebKitWebDriver by what a person sees: names, labels and text.
/* global document */

import { writeFile } from "node:fs/promises";
import { end, FOXHAND_TRAY } from "./desktop.js";
import { findTray } from "./desktop-tray.js";
import { freePort } from "./site.js";
import { until } from "./until.js";

export const KEYS = { backspace: "\uE003", end: "\uE010", enter: "\uE007" };

/** Runs in the window. A control's name is its label or its text; `within` is the label of a part around it. */
function findControl(name, within) {
  const root = document.querySelector("dialog[open]") ?? document;
  const scopes = within
    ? [...root.querySelectorAll("[aria-label]")].filter((node) => node.ariaLabel.startsWith(within))
    : [root];
  const nameOf = (node) => (node.ariaLabel ?? node.labels?.[0]?.textContent ?? node.textContent).trim();
  const controls = scopes.flatMap((scope) => [...scope.querySelectorAll("a, button, input, select, [role=listbox]")]);
  const control = controls.find((node) => nameOf(node) === name && !node.disabled && !node.ariaBusy);
  control?.scrollIntoView({ block: "center" });
  return control;
}

/** Runs in the window. From now on, `document.heardClick` says whether a control of this name was clicked. */
function listenForClick(name) {
  document.heardClick = false;
  document.stopListening?.();
  const hear = (event) => {
    const names = event
      .composedPath()
      .map((node) => node.ariaLabel ?? node.labels?.[0]?.textContent ?? node.textContent);
    document.heardClick ||= names.some((found) => found?.trim() === name);
  };
  document.addEventListener("click", hear, true);
  document.stopListening = () => document.removeEventListener("click", hear, true);
}

/** Starts `foxhand-tray` on `desktop`, and waits for its window and its tray menu. */
export async function openApp(desktop, binary = FOXHAND_TRAY) {
  const port = await freePort();
  const env = { ...desktop.env, TAURI_WEBVIEW_AUTOMATION: "true" };
  const driver = desktop.start("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw Object.assign(new Error(`${path}: ${value.error} ${value.message}`), { code: value.error });
    return value;
  }
  await until(() => send("GET", "/status").catch(() => null), "WebKitWebDriver");
  const options = { binary, args: [] };
  const { sessionId } = await send("POST", "/session", {
    capabilities: { alwaysMatch: { "webkitgtk:browserOptions": options } },
  });
  const command = (path, body = {}) => send("POST", `/session/${sessionId}${path}`, body);
  const evaluate = (script, ...args) => command("/execute/sync", { script: `return (${script})(...arguments)`, args });
  const text = (selector = "body") => evaluate((css) => document.querySelector(css)?.innerText ?? "", selector);

  /** Waits for a condition, and says what the window showed if it never came. */
  async function waitFor(condition, what) {
    try {
      return await until(condition, what);
    } catch (error) {
      throw new Error(`${error.message}\nThe window shows:\n${await text()}`, { cause: error });
    }
  }

  /** The window may draw a control again between finding and using it. */
  function withControl(name, within, use) {
    return waitFor(async () => {
      const control = await evaluate(findControl, name, within);
      if (!control) return false;
      try {
        await use(`/element/${Object.values(control)[0]}`, control);
        return true;
      } catch (error) {
        if (["stale element reference", "no such element", "element click intercepted"].includes(error.code))
          return false;
        throw error;
      }
    }, `the control "${name}"`);
  }

  /** A control that is drawn again between WebDriver's aim and its press gets no click. */
  async function click(name, within) {
    await evaluate(listenForClick, name);
    for (let tries = 0; tries < 5; tries++) {
      await withControl(name, within, (control) => command(`${control}/click`));
      if (await until(() => evaluate(() => document.heardClick), "the click", 5000).catch(() => false)) return;
    }
    throw new Error(`No click reached "${name}".`);
  }

  const app = {
    tray: await findTray(desktop),
    evaluate,
    text,
    waitFor,
    click,
    press: (name, keys, within) => withControl(name, within, (control) => command(`${control}/value`, { text: keys })),
    type: (name, value, within) =>
      withControl(name, within, async (control, reference) => {
        await evaluate((field) => (field.focus(), field.select()), reference);
        await command(`${control}/value`, { text: value || KEYS.backspace });
      }),
    choose: (name, option) =>
      withControl(name, null, async (control) => {
        const found = await command(`${control}/element`, { using: "xpath", value: `option[.="${option}"]` });
        await command(`/element/${Object.values(found)[0]}/click`);
      }),
    sees: (wanted, selector) =>
      waitFor(async () => (await text(selector)).includes(wanted), `"${wanted}" in the window`),
    loses: (wanted, selector) => waitFor(async () => !(await text(selector)).includes(wanted), `"${wanted}" to go`),

    /** Goes to a view by its name in the sidebar. */
    async open(view) {
      await app.click(view, "Views");
      await app.sees(view, "h1");
    },

    async screenshot(file) {
      await writeFile(file, await send("GET", `/session/${sessionId}/screenshot`), "base64");
    },

    /** Quits from the tray menu, as a user does. */
    async quit() {
      await app.tray.quit();
      await end(driver);
    },
  };
  await app.sees("Home", "h1");
  return app;
}
