import { mark } from "../../parts/feedback.js";
import { sentence } from "../../parts/format.js";
import { icon } from "../../parts/icon.js";

/** @import { Tone } from "../../parts/feedback.js" */

/** @type {Record<Protocol.Outcome, [Tone, string]>} */
const OUTCOMES = {
  running: ["busy", "Running"],
  done: ["good", "Done"],
  need_decision: ["warn", "Handed back"],
  max_steps: ["warn", "Out of steps"],
  error: ["bad", "Failed"],
  cancelled: ["idle", "Stopped"],
  interrupted: ["idle", "Interrupted"],
};

/** @param {Protocol.CallRecord} record */
export function isRun(record) {
  return record.tool === "browse_goal" || record.tool === "browser_routine";
}

/** @param {Protocol.CallRecord} record */
export function titleOf({ summary, tool, errand }) {
  // A record from before errands holds only its subject, such as the words that were looked for.
  return errand === null && tool !== "browse_goal" ? `${tool} ${summary}` : sentence(summary || `a call of ${tool}`);
}

/**
 * @param {Protocol.CallRecord} record
 * @returns {[Tone, string]}
 */
export function outcomeOf({ outcome, status }) {
  return outcome === "done" && status !== null && status >= 400
    ? ["warn", `Error page (${status})`]
    : OUTCOMES[outcome];
}

/**
 * Calls that only looked stay grey, so that changes, runs and failures stand out among them.
 * @param {Protocol.CallRecord} record
 */
export function outcomeMark(record) {
  const [tone, meaning] = outcomeOf(record);
  const onlyLooked = tone === "good" && !isRun(record) && !record.changed;
  return onlyLooked ? mark("idle", meaning, icon("check")) : mark(tone, meaning);
}
