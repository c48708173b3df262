// Client, bridge, Firefox, decider: the state of each, and a button for whatever is wrong.

import { ask } from "../../app.js";
import { button } from "../../parts/controls.js";
import { element } from "../../parts/element.js";
import { list } from "../../parts/format.js";
import { icon } from "../../parts/icon.js";
import { go } from "../../route.js";
import { clientName } from "../client-name.js";

/** @import { Tone } from "../../parts/feedback.js" */
/** @import { IconName } from "../../parts/icon.js" */
/** @typedef {{ tone: Tone, state: string, detail: string, action: HTMLElement }} Link */

/**
 * @param {Protocol.Status} status
 * @param {App.Client[]} clients
 * @returns {Link}
 */
function client(status, clients) {
  const manage = button("Clients", () => go("clients"));
  const connected = [...new Set(status.clients.map(({ name }) => clientName(name)))];
  if (connected.length > 0) return { tone: "good", state: "Connected", detail: list(connected), action: manage };
  const registered = clients.filter(({ state }) => state === "registered").map(({ name }) => name);
  if (registered.length > 0) return { tone: "good", state: "Registered", detail: list(registered), action: manage };
  const action = button("Register", () => go("clients"), { look: "primary" });
  return { tone: "warn", state: "Not registered", detail: "No client knows about Foxhand yet.", action };
}

/**
 * @param {Protocol.Status} status
 * @returns {Link}
 */
function bridge(status) {
  if (status.bridge !== "running") {
    const action = button("Switch on", () => ask("switch_bridge", { on: true }), { look: "primary" });
    return status.bridge === "off"
      ? { tone: "warn", state: "Switched off", detail: "No client can use Firefox.", action }
      : { tone: "idle", state: "Stopped", detail: "It starts when a client calls.", action };
  }
  if (status.portTaken !== null) {
    const detail = `Another program holds port ${status.portTaken}, which the everyday Firefox needs.`;
    return { tone: "warn", state: "Port taken", detail, action: button("Change the port", () => go("settings")) };
  }
  const action = button("Switch off", () => ask("switch_bridge", { on: false }));
  return { tone: "good", state: "Running", detail: `On port ${status.port}, for this computer only`, action };
}

/**
 * @param {Protocol.Status} status
 * @param {App.Readiness} readiness
 * @returns {Link}
 */
function firefox(status, { firefoxProblem }) {
  const browser = status.browsers.find(({ profile }) => profile === "everyday") ?? status.browsers[0];
  if (browser?.profile === "everyday") {
    return {
      tone: "good",
      state: "Connected",
      detail: "Your everyday Firefox",
      action: button("Sites", () => go("sites")),
    };
  }
  if (browser) {
    const detail = `Profile “${browser.profile}”${browser.headless ? ", headless" : ""}`;
    const action = button("Close Firefox", () => ask("switch_firefox", { on: false }));
    return {
      tone: browser.connected ? "good" : "busy",
      state: browser.connected ? "Connected" : "Starting",
      detail,
      action,
    };
  }
  if (firefoxProblem) {
    const action = button("Set its path", () => go("settings"), { look: "primary" });
    return { tone: "bad", state: "Not found", detail: firefoxProblem.message, action };
  }
  const action = button("Start Firefox", () => ask("switch_firefox", { on: true }));
  return { tone: "idle", state: "Not running", detail: "It starts when Claude needs it.", action };
}

/**
 * @param {App.Readiness} readiness
 * @returns {Link}
 */
function decider({ decider: found, deciderHost }) {
  if ("Err" in found) {
    return {
      tone: "bad",
      state: "Unavailable",
      detail: found.Err.message,
      action: button("Keys", () => go("keys"), { look: "primary" }),
    };
  }
  return found.Ok === "jev"
    ? { tone: "good", state: "Jev", detail: `At ${deciderHost}`, action: button("Keys", () => go("keys")) }
    : {
        tone: "good",
        state: "Built-in",
        detail: "Matches words, and sends nothing.",
        action: button("Add a key", () => go("keys")),
      };
}

/**
 * @param {string} title
 * @param {IconName} picture
 * @param {Link} link
 */
function linkCard(title, picture, { tone, state, detail, action }) {
  return element(
    "li",
    { class: "card chain-link", "data-tone": tone, "data-key": title, "aria-label": title },
    element("h2", {}, icon(picture), title),
    element("p", "state", state),
    element("p", "row-detail", detail),
    action,
  );
}

/**
 * @param {Protocol.Status} status
 * @param {App.Readiness} readiness
 */
export function chain(status, readiness) {
  return element(
    "ol",
    { class: "chain", "aria-label": "From Claude to the page" },
    linkCard("Client", "client", client(status, readiness.clients)),
    linkCard("Bridge", "bridge", bridge(status)),
    linkCard("Firefox", "browser", firefox(status, readiness)),
    linkCard("Decider", "decider", decider(readiness)),
  );
}
