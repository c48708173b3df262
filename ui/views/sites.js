import { ask, listen } from "../app.js";
import { button, choice, confirmed, form, input, submitButton, toggle } from "../parts/controls.js";
import { element } from "../parts/element.js";
import { bareCard, card, cardBody, emptyState, page, row } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";

/** @import { Loaded } from "../parts/loading.js" */

/** @type {Record<App.Access, string>} */
const ACCESS = { allow: "Allowed", private: "Private", block: "Blocked" };

const ASKING = { changes: "Ask before changes", sensitive: "Ask only if sensitive", never: "Never ask" };

/** @type {Record<App.Access, string>} */
const MEANING = {
  allow: "Claude may read it and act on it.",
  private: "Allowed, and never sent to Jev.",
  block: "Closed to Claude in every profile.",
};

/** @param {AbortSignal} signal */
export function sitesView(signal) {
  /**
   * @param {string} site
   * @param {App.Settings} settings
   */
  function siteRow(site, { sites: rules, changeWithoutAsking }) {
    const rule = rules[site];
    /** @param {Partial<App.SiteRule>} change */
    const set = (change) => rule && ask("set_site", { site, rule: { ...rule, ...change } }).then(sites.reload);
    /** @param {keyof typeof ASKING} when */
    async function setAsking(when) {
      await ask("ask_before_changes", { site, on: when === "changes" });
      await (set({ askBeforeSensitive: when !== "never" }) ?? sites.reload());
    }
    const when =
      rule?.askBeforeSensitive === false ? "never" : changeWithoutAsking.includes(site) ? "sensitive" : "changes";
    const { changes, sensitive } = ASKING;
    const choices = /** @type {typeof ASKING} */ (rule ? ASKING : { changes, sensitive });
    return row(
      { title: site, detail: rule ? MEANING[rule.access] : "It has no rule for access." },
      rule?.access !== "block" && choice(`When to ask on ${site}`, choices, when, setAsking),
      rule && choice(`Access to ${site}`, ACCESS, rule.access, (access) => set({ access })),
      button("Forget", () => ask("forget_site", { site }).then(sites.reload), {
        look: "quiet",
        label: `Forget ${site}`,
      }),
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
    (settings) => {
      everywhere.checked = settings.allowAllSites;
      const named = new Set([...Object.keys(settings.sites), ...settings.changeWithoutAsking]);
      const rows = [...named].sort().map((site) => siteRow(site, settings));
      const none = emptyState(
        "sites",
        "No rules yet",
        "When Claude first needs a site in your everyday Firefox, Foxhand asks you. Your answers collect here.",
      );
      return [bareCard("Rules", ...(rows.length > 0 ? rows : [none]))];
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
      row(
        { title: "Allow all sites", detail: "Skip the question for sites without a rule. Changes still wait for you." },
        everywhere,
      ),
    ),
    sites.node,
  );
}
