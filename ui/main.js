import { ask, watch } from "./app.js";
import { byId, element, fill, region } from "./parts/element.js";
import { icon } from "./parts/icon.js";
import { showPrompts } from "./prompts.js";
import { route } from "./route.js";
import { activityView } from "./views/activity.js";
import { clientsView } from "./views/clients.js";
import { doctorView } from "./views/doctor.js";
import { extensionView } from "./views/extension.js";
import { homeView } from "./views/home.js";
import { keysView } from "./views/keys.js";
import { loginsView } from "./views/logins.js";
import { routinesView } from "./views/routines.js";
import { settingsView } from "./views/settings.js";
import { sitesView } from "./views/sites.js";

/** @import { IconName } from "./parts/icon.js" */
/** @import { Tone } from "./parts/feedback.js" */
/** @import { ViewName } from "./route.js" */

/**
 * @typedef {object} View
 * @property {ViewName} name
 * @property {string} title
 * @property {IconName} picture
 * @property {(signal: AbortSignal) => HTMLElement} open The signal fires when the user leaves the view.
 * @property {boolean} [startsGroup]
 */

/** @type {[View, ...View[]]} */
const VIEWS = [
  { name: "home", title: "Home", picture: "home", open: homeView },
  { name: "activity", title: "Activity", picture: "activity", open: activityView },
  { name: "routines", title: "Routines", picture: "repeat", open: routinesView },
  { name: "clients", title: "Clients", picture: "client", open: clientsView, startsGroup: true },
  { name: "keys", title: "Keys", picture: "key", open: keysView },
  { name: "logins", title: "Logins", picture: "person", open: loginsView },
  { name: "extension", title: "Extension", picture: "extension", open: extensionView },
  { name: "sites", title: "Sites", picture: "sites", open: sitesView },
  { name: "settings", title: "Settings", picture: "settings", open: settingsView, startsGroup: true },
  { name: "doctor", title: "Doctor", picture: "doctor", open: doctorView },
];

/** @type {Record<App.Badge, [Tone, IconName]>} */
const BADGES = {
  off: ["idle", "dash"],
  waiting: ["idle", "ring"],
  connected: ["good", "check"],
  working: ["busy", "play"],
  needs_you: ["bad", "alert"],
};

const links = VIEWS.map(({ name, title, picture, startsGroup }) =>
  element("a", { href: `#${name}`, class: startsGroup && "starts-group" }, icon(picture), title),
);
let visit = new AbortController();

function openView() {
  const view = VIEWS.find(({ name }) => name === route().view) ?? VIEWS[0];
  visit.abort();
  visit = new AbortController();
  for (const link of links) {
    if (link.hash === `#${view.name}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  const main = byId("view");
  main.replaceChildren(view.open(visit.signal));
  main.scrollTop = 0;
  main.querySelector("h1")?.focus();
}

const summary = region(byId("summary"), (/** @type {Pick<App.Overview, "badge" | "summary">} */ now) => {
  const [tone, shape] = BADGES[now.badge];
  byId("summary").dataset.tone = tone;
  return [icon(shape), now.summary];
});

fill(byId("navigation"), ...links);
watch((now) => summary.show({ badge: now.badge, summary: now.summary }));
showPrompts(byId("prompts"));
openView();
window.addEventListener("hashchange", openView);
window.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (event.key === "w") void ask("close_window");
  else links["1234567890".indexOf(event.key)]?.click();
});
