import { ask, overview } from "../app.js";
import { button, form, input, submitButton, toggle } from "../parts/controls.js";
import { element, fill } from "../parts/element.js";
import { notice, toast } from "../parts/feedback.js";
import { card, page, row } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";
import { modelsCard } from "./models.js";

/** @import { Attributes } from "../parts/element.js" */
/** @typedef {Exclude<keyof App.SettingsForm, "headless">} TextSetting */

const DRAFT = "unsaved settings";

/** @param {AbortSignal} signal */
export function settingsView(signal) {
  /** What was typed and is not saved yet. It outlasts the view and the window. @type {App.SettingsForm} */
  let edits = JSON.parse(localStorage.getItem(DRAFT) ?? "{}");
  const unsaved = element("p", "small");
  /** @param {App.SettingsForm} now */
  function keep(now) {
    edits = now;
    localStorage.setItem(DRAFT, JSON.stringify(edits));
    unsaved.textContent = Object.keys(edits).length > 0 ? "Not saved yet" : "";
  }
  keep(edits);
  const restart = element("div", "stack");

  async function save() {
    const saved = edits;
    await ask("save_settings", { form: saved });
    // What was typed meanwhile is still to be saved.
    keep(Object.fromEntries(Object.entries(edits).filter(([name, value]) => value !== Reflect.get(saved, name))));
    await settings.reload();
    toast("The settings are saved.");
    if (saved.port !== undefined && overview().status.bridge === "running") {
      const detail = "Restarting closes the dedicated Firefox.";
      fill(
        restart,
        notice("warn", "The new port applies when the bridge restarts.", detail, button("Restart now", restartBridge)),
      );
    }
  }

  async function restartBridge() {
    await ask("switch_bridge", { on: false });
    await ask("switch_bridge", { on: true });
    fill(restart);
  }

  /** @param {App.SettingsPage} current */
  function draw({ form: values, overrides, startsAtLogin, file }) {
    /**
     * @param {keyof App.SettingsForm} name
     * @param {string} usual
     */
    const explain = (name, usual) => (overrides[name] ? `${overrides[name]} is set, and wins over this.` : usual);
    /**
     * @param {TextSetting} name
     * @param {string} title
     * @param {string} detail
     * @param {Attributes} attributes
     */
    function text(name, title, detail, attributes) {
      const control = input({ "aria-label": title, value: edits[name] ?? values[name], ...attributes });
      control.addEventListener("input", () => keep({ ...edits, [name]: control.value }));
      return row({ title, detail: explain(name, detail) }, control);
    }
    const headless = toggle("Headless", edits.headless ?? values.headless ?? false, (on) =>
      keep({ ...edits, headless: on }),
    );
    const login = toggle("Start at login", startsAtLogin, (on) => ask("set_start_at_login", { on }));
    const groups = [
      card(
        { title: "Dedicated Firefox", lead: "Changes apply when it next starts." },
        text("firefoxPath", "Firefox path", "Leave it empty to find Firefox automatically.", {
          placeholder: "Automatic",
        }),
        text("profile", "Profile", "Each name keeps its own cookies and logins.", { placeholder: "dedicated" }),
        row({ title: "Headless", detail: explain("headless", "Run it without a window.") }, headless),
      ),
      card(
        { title: "Decider", lead: "Any System One server will do, such as OpenRouter or Ollama." },
        text("deciderBaseUrl", "Address", "A stored key goes only to the address it was stored for.", {
          placeholder: "https://api.typesafe.ai",
        }),
        text("deciderModel", "Model", "As that server names it.", { placeholder: "jev-latest" }),
      ),
      card(
        { title: "This computer" },
        text("port", "Port", "Where the everyday Firefox finds the bridge.", {
          inputmode: "numeric",
          placeholder: "8765",
        }),
        text("historyDays", "Days of history", "Older runs and calls are deleted.", {
          inputmode: "numeric",
          placeholder: "30",
        }),
        row({ title: "Start at login", detail: "Foxhand waits in the tray." }, login),
      ),
    ];
    const footer = element(
      "div",
      "inline",
      element("p", "grows muted small clipped", `Stored in ${file}`),
      unsaved,
      submitButton("Save", { look: "primary" }),
    );
    const node = form(save, element("div", "stack", ...groups));
    // The footer takes the form's failure with it, so that both stay in view.
    node.append(element("div", "stack tight form-footer", node.lastChild, restart, footer));
    return [node];
  }

  const settings = loaded(signal, () => ask("settings"), draw);
  return page(
    { title: "Settings", lead: "A client’s own launch options win over these." },
    modelsCard(signal),
    settings.node,
  );
}
