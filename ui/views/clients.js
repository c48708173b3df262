import { ask, listen } from "../app.js";
import { button } from "../parts/controls.js";
import { element } from "../parts/element.js";
import { badge, errorNotice, toast } from "../parts/feedback.js";
import { card, cardBody, page, row } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";
import { announcements } from "./announcements.js";

/** @import { Tone } from "../parts/feedback.js" */

/** @type {Record<App.Client["state"], { tone: Tone, name: string, verb?: string }>} */
const STATES = {
  registered: { tone: "good", name: "Registered" },
  unregistered: { tone: "idle", name: "Not registered", verb: "Register" },
  not_installed: { tone: "idle", name: "Not found", verb: "Register anyway" },
  broken: { tone: "warn", name: "Points to a missing program", verb: "Repair" },
  other_copy: { tone: "warn", name: "Uses another copy of Foxhand", verb: "Use this copy" },
  unreadable: { tone: "bad", name: "Cannot be read", verb: "Try again" },
};

/** @param {AbortSignal} signal */
export function clientsView(signal) {
  /** @param {App.Client} client */
  function clientRow({ id, name, state, file, problem }) {
    const { tone, name: stateName, verb } = STATES[state];
    async function register() {
      toast(`Foxhand is registered with ${name}.`, await ask("register", { client: id }).finally(clients.reload));
    }
    async function remove() {
      await ask("unregister", { client: id }).finally(clients.reload);
      toast(`Foxhand was removed from ${name}.`);
    }
    const hasEntry = state === "registered" || state === "broken" || state === "other_copy";
    const look = state === "unregistered" || state === "broken" ? "primary" : undefined;
    return row(
      { title: name, badge: badge(tone, stateName), detail: file },
      verb && button(verb, register, { look }),
      hasEntry && button("Remove", remove),
      problem && element("div", "below", errorNotice(problem)),
    );
  }

  const clients = loaded(
    signal,
    () => ask("clients"),
    ({ all, snippet }) => [element("div", "card", ...all.map(clientRow)), otherClients(snippet)],
  );
  listen("overview", clients.reload, signal);
  const lead = "Foxhand adds one entry to a client’s configuration, keeps a backup, and leaves the rest as it is.";
  return page({ title: "Clients", lead }, announcements(signal), clients.node);
}

/** @param {string} snippet */
function otherClients(snippet) {
  const copy = () => navigator.clipboard.writeText(snippet).then(() => toast("The entry was copied."));
  return card(
    { title: "Any other MCP client", lead: "Add this to its list of servers.", action: button("Copy", copy) },
    cardBody(element("pre", {}, snippet)),
  );
}
