import { ask } from "../app.js";
import { button, confirmed, form, input, submitButton } from "../parts/controls.js";
import { element, fill } from "../parts/element.js";
import { badge, errorNotice, notice, toast } from "../parts/feedback.js";
import { list } from "../parts/format.js";
import { bullets, card, page, row } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";
import { betweenClicks } from "../parts/press.js";

/** @import { Loaded } from "../parts/loading.js" */

/** @type {Record<App.KeyName, { title: string, placeholder: string }>} */
const KEYS = {
  typesafe: { title: "TypeSafe key", placeholder: "Paste the key" },
  "amo-key": { title: "JWT issuer", placeholder: "user:12345:67" },
  "amo-secret": { title: "JWT secret", placeholder: "Paste the secret" },
};

/** @param {AbortSignal} signal */
export function keysView(signal) {
  const typesafe = keyRow("typesafe", () => keys.reload());
  const issuer = keyRow("amo-key", () => keys.reload());
  const secret = keyRow("amo-secret", () => keys.reload());
  const recipient = element("span", {}, "TypeSafe");

  // The rows hear of every load, since a replaced key is listed exactly as the old one was.
  async function load() {
    const { all, problem, deciderHost } = await ask("keys");
    betweenClicks(() => {
      for (const key of all) ({ typesafe, "amo-key": issuer, "amo-secret": secret })[key.name].show(key);
      recipient.textContent = deciderHost;
    });
    return problem;
  }

  /** @type {Loaded} */
  const keys = loaded(signal, load, (problem) => [problem && errorNotice(problem, button("Try again", () => keys.reload()))]);

  async function importFile() {
    const imported = await ask("import_keys").finally(keys.reload);
    if (imported) toast(`Imported the ${list(imported.map((name) => KEYS[name].title))}.`, "The file was left as it is.");
  }

  const lead = "Kept in this computer’s keychain. Once stored, a key is never shown again.";
  const amoLink = button("Get the keys", () => ask("open_amo_keys_page"), { look: "link" });
  return page(
    { title: "Keys", lead, action: button("Import a .env file…", importFile) },
    keys.node,
    card(
      { title: "TypeSafe", lead: "Lets Jev choose each step. Without a key the built-in decider does, and nothing is sent." },
      typesafe.node,
      element("div", "row", disclosure(recipient)),
    ),
    card(
      { title: "Mozilla Add-ons", lead: element("span", {}, "Only for signing the extension for your everyday Firefox. ", amoLink) },
      issuer.node,
      secret.node,
    ),
  );
}

/** @param {HTMLElement} recipient */
function disclosure(recipient) {
  const sent = bullets("ul", "The goal", "The page’s address and title", "The labels of its links, buttons and fields", "The start of its text");
  const kept = bullets("ul", "Passwords and card numbers", "Cookies and screenshots", "Values given for form fields", "Anything on a site marked private");
  return element(
    "div",
    "disclosure row-text",
    element("div", {}, element("h3", {}, "Sent to ", recipient, " at each step"), sent),
    element("div", {}, element("h3", {}, "Never sent"), kept),
  );
}

/**
 * One key's row. It is drawn again only when that key changes, so what is being typed into another stays.
 * @param {App.KeyName} name
 * @param {() => Promise<void>} changed
 */
function keyRow(name, changed) {
  const { title, placeholder } = KEYS[name];
  const node = element("div");
  const verdict = element("div", "below");
  let shown = "";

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
      return fill(node, row({ title, detail, badge: badge("good", "From the environment") }, button("Check", check), verdict));
    }
    if (key.source === "keychain" && !isReplacing) {
      const state = key.mismatch ? badge("warn", "Not in use") : badge("good", "Stored");
      const controls = [button("Check", check), button("Replace", () => draw(key, true)), button("Remove", remove, { look: "danger" })];
      return fill(node, row({ title, badge: state, detail: key.mismatch }, ...controls, verdict));
    }
    const value = input({ type: "password", placeholder, "aria-label": title, class: "grows" });
    async function store() {
      await ask("store_key", { name, value: value.value });
      value.value = "";
      shown = "";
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
    },
  };
}
