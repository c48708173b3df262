import { ask, listen } from "../app.js";
import { button } from "../parts/controls.js";
import { element, fill } from "../parts/element.js";
import { errorNotice, mark, notice, toast } from "../parts/feedback.js";
import { count } from "../parts/format.js";
import { bareCard, emptyState, page, row } from "../parts/layout.js";

/** @import { Tone } from "../parts/feedback.js" */

/** @type {Record<App.Verdict, [Tone, string]>} */
const VERDICTS = {
  ok: ["good", "Fine"],
  warning: ["warn", "Warning"],
  failed: ["bad", "Failed"],
  skipped: ["idle", "Skipped"],
};

/** @param {AbortSignal} signal */
export function doctorView(signal) {
  const outcome = element("div", "stack");
  const explanation =
    "The doctor starts the dedicated Firefox, loads a page from this computer, and asks each service whether it accepts your key.";
  const checks = bareCard("Checks", emptyState("doctor", "Something not working?", explanation));

  async function examine() {
    const running = new AbortController();
    signal.addEventListener("abort", () => running.abort());
    fill(outcome, notice("busy", "Checking…"));
    fill(checks);
    listen("check", (check) => checks.append(checkRow(check)), running.signal);
    try {
      const report = await ask("examine");
      fill(checks, ...report.checks.map(checkRow));
      fill(outcome, conclusion(report));
    } catch (error) {
      fill(outcome, errorNotice(error));
    } finally {
      running.abort();
    }
  }

  const action = button("Run the checks", examine, { look: "primary" });
  return page(
    {
      title: "Doctor",
      lead: "Checks each link from a client to a page, and says how to mend the first broken one.",
      action,
    },
    outcome,
    checks,
  );
}

/** @param {App.Check} check */
function checkRow({ name, verdict, detail, fix }) {
  return row({
    title: name,
    before: mark(...VERDICTS[verdict]),
    detail: element("span", {}, detail, fix && element("p", "fix", fix)),
  });
}

/** @param {App.DoctorReport} report */
function conclusion({ checks, text }) {
  const copied = () => toast("The report was copied.", "It holds no key and no page content.");
  const copy = button("Copy the report", () => navigator.clipboard.writeText(text).then(copied));
  const failure = checks.find(({ verdict }) => verdict === "failed");
  if (failure) return notice("bad", `Mend this first: ${failure.detail}`, failure.fix, copy);
  const warnings = checks.filter(({ verdict }) => verdict === "warning").length;
  return notice(
    "good",
    warnings > 0 ? `Foxhand works, with ${count(warnings, "warning")}.` : "Everything works.",
    null,
    copy,
  );
}
