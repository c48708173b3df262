import { ask } from "../app.js";
import { button } from "../parts/controls.js";
import { element } from "../parts/element.js";
import { errorNotice, toast } from "../parts/feedback.js";
import { list } from "../parts/format.js";
import { bullets, card, page } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";
import { betweenClicks } from "../parts/press.js";
import { KEYS, keyRow } from "./keys/key-row.js";

/** @import { Loaded } from "../parts/loading.js" */

/** @param {AbortSignal} signal */
export function keysView(signal) {
  const typesafe = keyRow("typesafe", () => keys.reload());
  const issuer = keyRow("amo-key", () => keys.reload());
  const secret = keyRow("amo-secret", () => keys.reload());
  const recipient = element("span", {}, "TypeSafe");
  const present = element("span");

  // The rows hear of every load, since a replaced key is listed exactly as the old one was.
  async function load() {
    const { all, problem, deciderHost, isSending } = await ask("keys");
    betweenClicks(() => {
      for (const key of all) ({ typesafe, "amo-key": issuer, "amo-secret": secret })[key.name].show(key);
      recipient.textContent = deciderHost;
      present.textContent = isSending
        ? `Each step of a goal is now put to ${deciderHost}.`
        : "Now the built-in decider chooses, and nothing is sent.";
    });
    return problem;
  }

  /** @type {Loaded} */
  const keys = loaded(signal, load, (problem) => [
    problem &&
      errorNotice(
        problem,
        button("Try again", () => keys.reload()),
      ),
  ]);

  async function importFile() {
    const imported = await ask("import_keys").finally(keys.reload);
    if (imported)
      toast(`Imported the ${list(imported.map((name) => KEYS[name].title))}.`, "The file was left as it is.");
  }

  const lead = "Kept in this computer’s keychain. Once stored, a key is never shown again.";
  const amoLink = button("Get the keys", () => ask("open_amo_keys_page"), { look: "link" });
  return page(
    { title: "Keys", lead, action: button("Import a .env file…", importFile) },
    keys.node,
    card(
      { title: "TypeSafe", lead: element("span", {}, "Lets Jev choose each step. ", present) },
      typesafe.node,
      element("div", "row", disclosure(recipient)),
    ),
    card(
      {
        title: "Mozilla Add-ons",
        lead: element("span", {}, "Only for signing the extension for your everyday Firefox. ", amoLink),
      },
      issuer.node,
      secret.node,
    ),
  );
}

/** @param {HTMLElement} recipient */
function disclosure(recipient) {
  const sent = bullets(
    "ul",
    "The goal",
    "The page’s address and title",
    "The labels of its links, buttons and fields",
    "The start of its text",
  );
  const kept = bullets(
    "ul",
    "Passwords and card numbers",
    "Cookies and screenshots",
    "Values given for form fields",
    "Anything on a site marked private",
  );
  return element(
    "div",
    "disclosure row-text",
    element("div", {}, element("h3", {}, "Sent to ", recipient, " at each step"), sent),
    element("div", {}, element("h3", {}, "Never sent"), kept),
  );
}
