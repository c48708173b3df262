import { ask, listen } from "../app.js";
import { button, choice, confirmed, form, input, submitButton, toggle } from "../parts/controls.js";
import { element } from "../parts/element.js";
import { card, cardBody, emptyState, page, row } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";

/** @import { Loaded } from "../parts/loading.js" */

/** @type {Record<App.Access, string>} */
const ACCESS = { allow: "Allowed", private: "Private", block: "Blocked" };

/** @type {Record<App.Access, string>} */
const MEANING = {
  allow: "Claude may read it and act on it.",
  private: "Allowed, and never sent to Jev.",
  block: "Closed to Claude in every profile.",
};

/** @param {AbortSignal} signal */
export function sitesView(signal) {
  /** @param {[string, App.SiteRule]} entry */
  function siteRow([site, rule]) {
    /** @param {Partial<App.SiteRule>} change */
    const set = (change) => ask("set_site", { site, rule: { ...rule, ...change } }).then(sites.reload);
    const asks = toggle(`Ask before sensitive actions on ${site}`, rule.askBeforeSensitive, (on) => set({ askBeforeSensitive: on }));
    return row(
      { title: site, detail: MEANING[rule.access] },
      rule.access !== "block" && element("label", "inline muted small", "Ask before sensitive actions", asks),
      choice(`Access to ${site}`, ACCESS, rule.access, (access) => set({ access })),
      button("Forget", () => ask("forget_site", { site }).then(sites.reload), { look: "quiet", label: `Forget ${site}` }),
    );
  }

  /** @param {boolean} on */
  async function allowAll(on) {
    const consequence = "Claude could then read and use any site where you are signed in, unless you have blocked it.";
    if (on && !(await confirmed("Allow all sites?", consequence, "Allow all"))) everywhere.checked = false;
    else await ask("allow_all_sites", { on }).then(sites.reload);
  }
  const everywhere = toggle("Allow all sites", false, allowAll);

  /** @type {Loaded} */
  const sites = loaded(
    signal,
    () => ask("sites"),
    ({ sites: rules, allowAllSites }) => {
      everywhere.checked = allowAllSites;
      const rows = Object.entries(rules).map(siteRow);
      const none = emptyState("sites", "No rules yet", "When Claude first needs a site in your everyday Firefox, Foxhand asks you. Your answers collect here.");
      return [element("section", { class: "card", "aria-label": "Rules" }, ...(rows.length > 0 ? rows : [none]))];
    },
  );
  listen("overview", sites.reload, signal);

  const site = input({ "aria-label": "Site", placeholder: "example.com", class: "grows" });
  const access = choice("Access", ACCESS, "allow");
  async function add() {
    await ask("add_site", { site: site.value, access: /** @type {App.Access} */ (access.value) });
    site.value = "";
    await sites.reload();
  }

  return page(
    { title: "Sites", lead: "Where Claude may go in your everyday Firefox. A rule covers a site’s subdomains too." },
    card(
      { title: "Add a rule" },
      cardBody(form(add, element("div", "inline", site, access, submitButton("Add", { look: "primary" })))),
      row({ title: "Allow all sites", detail: "Skip the question for sites without a rule. Sensitive actions still wait for you." }, everywhere),
    ),
    sites.node,
  );
}
