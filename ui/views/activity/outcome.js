import { badge, mark } from "../../parts/feedback.js";
import { icon } from "../../parts/icon.js";

/** @import { Tone } from "../../parts/feedback.js" */

/** @type {Record<Protocol.Outcome, [Tone, string]>} */
export const OUTCOMES = {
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
  return record.tool === "browse_goal";
}

/** @param {Protocol.Outcome} outcome */
export function outcomeBadge(outcome) {
  return badge(...OUTCOMES[outcome]);
}

/**
 * Single calls that went well stay grey, so that runs and failures stand out among them.
 * @param {Protocol.CallRecord} record
 */
export function outcomeMark(record) {
  const [tone, meaning] = OUTCOMES[record.outcome];
  return tone === "good" && !isRun(record) ? mark("idle", meaning, icon("check")) : mark(tone, meaning);
}
