import { ask } from "../../app.js";
import { button, confirmed, form, input, submitButton } from "../../parts/controls.js";
import { element, fill } from "../../parts/element.js";
import { badge, errorNotice, notice } from "../../parts/feedback.js";
import { row } from "../../parts/layout.js";

/** @type {Record<App.KeyName, { title: string, placeholder: string }>} */
export const KEYS = {
  typesafe: { title: "TypeSafe key", placeholder: "Paste the key" },
  "amo-key": { title: "JWT issuer", placeholder: "user:12345:67" },
  "amo-secret": { title: "JWT secret", placeholder: "Paste the secret" },
};

/**
 * One key's row. It is drawn again only when that key changes, so what is being typed into another stays.
 * @param {App.KeyName} name
 * @param {() => Promise<void>} changed
 */
export function keyRow(name, changed) {
  const { title, placeholder } = KEYS[name];
  const node = element("div");
  const verdict = element("div", "below");
  let shown = "";
  let isUnchecked = false;

  async function check() {
    fill(verdict, notice("busy", "Checking…"));
    fill(verdict, await ask("check_key", { name }).then((answer) => notice("good", answer), errorNotice));
  }

  async function remove() {
    if (!(await confirmed(`Remove the ${title}?`, "It is deleted from the keychain.", "Remove key"))) return;
    await ask("remove_key", { name });
    await changed();
  }

  /**
   * @param {App.Key} key
   * @param {boolean} [isReplacing]
   * @returns {void}
   */
  function draw(key, isReplacing = false) {
    fill(verdict);
    if (key.source === "environment") {
      const detail = `${key.variable} is set, and wins over the keychain.`;
      return fill(
        node,
        row({ title, detail, badge: badge("good", "From the environment") }, button("Check", check), verdict),
      );
    }
    if (key.source === "keychain" && !isReplacing) {
      const state = key.mismatch ? badge("warn", "Not in use") : badge("good", "Stored");
      const controls = [
        button("Check", check),
        button("Replace", () => draw(key, true)),
        button("Remove", remove, { look: "danger" }),
      ];
      return fill(node, row({ title, badge: state, detail: key.mismatch }, ...controls, verdict));
    }
    const value = input({ type: "password", placeholder, "aria-label": title, class: "grows" });
    async function store() {
      await ask("store_key", { name, value: value.value });
      value.value = "";
      shown = "";
      const { all } = await ask("keys");
      // Mozilla's two keys can only be checked together.
      isUnchecked = all.every((key) => key.source || (key.name === "typesafe") !== (name === "typesafe"));
      await changed();
    }
    const cancel = isReplacing && button("Cancel", () => draw(key), { look: "quiet" });
    const editor = form(store, element("div", "inline", value, submitButton("Save"), cancel));
    editor.classList.add("below");
    fill(node, row({ title, badge: !isReplacing && badge("idle", "Not set") }, editor));
  }

  return {
    node,
    /** @param {App.Key} key */
    show(key) {
      if (JSON.stringify(key) !== shown) draw(key);
      shown = JSON.stringify(key);
      if (isUnchecked) void check();
      isUnchecked = false;
    },
  };
}
