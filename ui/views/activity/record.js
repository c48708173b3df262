import { ask } from "../../app.js";
import { button } from "../../parts/controls.js";
import { element, region } from "../../parts/element.js";
import { badge, errorNotice, notice } from "../../parts/feedback.js";
import { duration, moment } from "../../parts/format.js";
import { facts } from "../../parts/layout.js";
import { coalesced } from "../../parts/loading.js";
import { clientName } from "../client-name.js";
import { outcomeOf, titleOf } from "./outcome.js";
import { candidateList, stepCard, tokens } from "./step.js";

/** The right half of Activity: one call in full. */
export function recordPane() {
  const pane = region(
    element("section", { class: "record", "aria-label": "Details", tabindex: 0 }),
    (/** @type {App.CallDetail | { error: unknown } | null} */ shown) => {
      if (!shown) return [];
      return "error" in shown ? [errorNotice(shown.error)] : detail(shown);
    },
  );
  /** @type {number | null} */
  let id = null;
  const reload = coalesced(async () => {
    pane.show(id === null ? null : await ask("call_detail", { id }).catch((error) => ({ error })));
  });
  return {
    node: pane.node,
    reload,
    /** @param {number | null} wanted */
    async open(wanted) {
      if (wanted === id) return;
      id = wanted;
      await reload();
      pane.node.scrollTop = 0;
    },
  };
}

/** @param {App.CallDetail} call */
function detail({ record, steps }) {
  const isRunning = record.outcome === "running";
  const stop = button("Stop", () => ask("stop_calls", { only: record.id }), { icon: "stop" });
  const about = facts({
    Client: clientName(record.client),
    Decider: record.decider && (record.decider === "jev" ? "Jev" : "Built-in"),
    Profile: record.profile,
    Started: moment(record.startedAt),
    Took: !isRunning && duration(record.ms),
    Tokens: tokens(record.jev),
  });
  const title = element("h2", {}, titleOf(record));
  return [
    element(
      "header",
      {},
      title,
      record.changed && badge("busy", "Change"),
      badge(...outcomeOf(record)),
      isRunning && stop,
    ),
    about,
    !isRunning && ending(record),
    ...record.approvals.map((approval) => notice("idle", approval)),
    record.candidates.length > 0 &&
      element(
        "section",
        "stack tight",
        element("h3", {}, "Handed back with these candidates"),
        candidateList(record.candidates),
      ),
    element("ol", "stack", ...steps.map(({ report, thumbnail }) => stepCard(report, thumbnail))),
  ];
}

/**
 * Why the call stopped, and where.
 * @param {Protocol.CallRecord} record
 */
function ending(record) {
  const { reason, title, url } = record;
  const [tone, name] = outcomeOf(record);
  const place = [title, url].filter(Boolean).join(" · ");
  return notice(tone, reason || name, place && element("span", "muted", place));
}
