import { ask, listen } from "../app.js";
import { button, choice, confirmed, input } from "../parts/controls.js";
import { element } from "../parts/element.js";
import { errorNotice, toast, toastError } from "../parts/feedback.js";
import { duration, moment } from "../parts/format.js";
import { emptyState } from "../parts/layout.js";
import { coalesced } from "../parts/loading.js";
import { betweenClicks } from "../parts/press.js";
import { virtualList } from "../parts/virtual-list.js";
import { go, route } from "../route.js";
import { byErrand, describeErrand } from "./activity/errands.js";
import { Feed } from "./activity/feed.js";
import { isRun, outcomeMark, titleOf } from "./activity/outcome.js";
import { recordPane } from "./activity/record.js";
import { clientName } from "./client-name.js";

/** @import { Errand } from "./activity/errands.js" */

/** @param {AbortSignal} signal */
export function activityView(signal) {
  const filter = { search: "", runsOnly: false };
  let feed = new Feed({ ...filter });
  /** The call that the user picked. Until there is one, the view follows the newest run. */
  let picked = Number(route().subject) || null;

  const [noCalls, noMatches] = [nothing(false), nothing(true)];
  const pane = recordPane();
  const entries = virtualList({
    label: "Calls",
    draw: entry,
    isHeading: (item) => "calls" in item,
    choose(/** @type {Protocol.CallRecord | Errand} */ record) {
      picked = record.id;
      show();
    },
    nearEnd: coalesced(() => feed.extend().then((grew) => (grew ? show() : undefined), toastError)),
  });

  /** @param {...HTMLElement} parts */
  function setBody(...parts) {
    if (view.children[1] === parts[0]) return;
    while (bar.nextSibling) bar.nextSibling.remove();
    view.append(...parts);
  }

  function show() {
    const selected = picked ?? (feed.records.find(isRun) ?? feed.records[0])?.id ?? null;
    if (feed.records.length === 0) setBody(feed.isFiltered ? noMatches : noCalls);
    else setBody(entries.node, pane.node);
    entries.show(byErrand(feed.records), selected);
    void pane.open(selected);
  }

  const refresh = coalesced(async () => {
    try {
      const refreshed = feed;
      await refreshed.refresh();
      betweenClicks(() => refreshed === feed && show());
      await pane.reload();
    } catch (error) {
      const failure = element(
        "div",
        "empty",
        errorNotice(
          error,
          button("Try again", () => refresh()),
        ),
      );
      betweenClicks(() => setBody(failure));
    }
  });

  /** @param {Partial<typeof filter>} change */
  function refilter(change) {
    feed = new Feed({ ...Object.assign(filter, change) });
    picked = null;
    entries.node.scrollTop = 0;
    return refresh();
  }

  async function clear() {
    const consequence = "Every run, call and thumbnail is deleted from this computer. This cannot be undone.";
    if (!(await confirmed("Clear the history?", consequence, "Clear history"))) return;
    await ask("clear_history");
    await refilter({});
  }

  const search = input({ type: "search", placeholder: "Search", "aria-label": "Search the history" });
  search.addEventListener("input", () => refilter({ search: search.value.trim() }));
  const bar = element(
    "header",
    "activity-bar",
    element("h1", { tabindex: -1 }, "Activity"),
    search,
    choice("Show", { all: "Everything", runs: "Goals and changes" }, "all", (kind) =>
      refilter({ runsOnly: kind === "runs" }),
    ),
    button("Export", exportHistory, { icon: "export", look: "quiet" }),
    button("Clear", clear, { icon: "trash", look: "quiet" }),
  );
  const view = element("div", "activity", bar);

  listen("call", ({ type }) => type === "written" && refresh(), signal);
  void refresh();
  return view;
}

/** @param {Protocol.CallRecord | Errand} item */
function entry(item) {
  /** @type {(style: string, first: string, second: string) => HTMLElement} */
  const lines = (style, first, second) =>
    element("div", {}, element("div", `clipped ${style}`, first), element("div", "clipped muted small", second));
  if ("calls" in item) {
    const { place, what } = describeErrand(item);
    const { client = "", startedAt = 0 } = item.calls.at(-1) ?? {};
    return [lines("goal", `${clientName(client)} on ${place}`, `${moment(startedAt)} · ${what}`)];
  }
  const took = item.outcome === "running" ? "running" : duration(item.ms);
  const style = isRun(item) || item.changed ? "goal" : "";
  return [
    outcomeMark(item),
    lines(style, titleOf(item), `${moment(item.startedAt)} · ${took}${item.changed ? " · change" : ""}`),
  ];
}

/** @param {boolean} isFiltered */
function nothing(isFiltered) {
  if (isFiltered) return emptyState("search", "Nothing matches", "Try other words, or show everything.");
  return emptyState(
    "activity",
    "Nothing has run yet",
    "When Claude uses Firefox, each step appears here: what it chose, how sure it was and how long it took.",
    button("Try a goal", () => go("home"), { look: "primary" }),
  );
}

async function exportHistory() {
  const path = await ask("export_history");
  if (path) toast("The history was exported.", path);
}
