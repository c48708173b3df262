import { ask, listen } from "../../app.js";
import { button, field, form, input, submitButton } from "../../parts/controls.js";
import { element, fill } from "../../parts/element.js";
import { notice } from "../../parts/feedback.js";
import { count, duration } from "../../parts/format.js";
import { card, cardBody } from "../../parts/layout.js";
import { betweenClicks } from "../../parts/press.js";
import { go } from "../../route.js";
import { outcomeOf } from "../activity/outcome.js";
import { stepTitle } from "../activity/step.js";

/** The name under which the app's own calls are logged. */
const OWN_CLIENT = "Foxhand";
const EXAMPLE = { goal: "Open the article on the red fox", url: "en.wikipedia.org/wiki/Fox" };

/**
 * The "Try a goal" box.
 * @param {AbortSignal} signal
 */
export function trial(signal) {
  const goal = input({ name: "goal", placeholder: EXAMPLE.goal });
  const url = input({ name: "url", placeholder: EXAMPLE.url });
  const progress = element("div", "stack");
  /** @type {Protocol.CallRecord | null} */
  let run = null;
  let steps = 0;

  /** @param {HTMLElement | null} news */
  const show = (news) => betweenClicks(() => fill(progress, news));

  /** @param {string} news */
  function showRunning(news) {
    const only = run?.id;
    const stop = only !== undefined && button("Stop", () => ask("stop_calls", { only }), { icon: "stop" });
    show(notice("busy", news, null, stop));
  }

  /** @param {Protocol.CallRecord} record */
  function showEnded(record) {
    const { id, reason, ms } = record;
    const [tone, name] = outcomeOf(record);
    const headline = `${name} after ${count(steps, "step")}, in ${duration(ms)}`;
    show(
      notice(
        tone,
        headline,
        reason,
        button("See the steps", () => go("activity", id)),
      ),
    );
  }

  /** @param {Protocol.BridgeEvent} event */
  function follow(event) {
    if (event.type === "record" && event.record.client === OWN_CLIENT) {
      run = event.record;
      if (run.outcome === "running") showRunning("Opening the page…");
      else showEnded(run);
    } else if (event.type === "step" && event.record === run?.id) {
      steps = event.step.step;
      showRunning(`Step ${steps}: ${stepTitle(event.step)}`);
    }
  }

  async function submit() {
    if (!goal.value.trim() && !url.value.trim()) [goal.value, url.value] = [EXAMPLE.goal, EXAMPLE.url];
    [run, steps] = [null, 0];
    showRunning("Starting…");
    try {
      await ask("try_goal", { goal: goal.value.trim(), url: url.value.trim() || null });
    } catch (error) {
      // A run that was logged has already said how it ended.
      if (hasEnded()) return;
      show(null);
      throw error;
    }
  }

  const hasEnded = () => run !== null && run.outcome !== "running";
  listen("call", follow, signal);
  const fields = element(
    "div",
    "goal-form",
    field("Goal", goal),
    field("Start at", url),
    submitButton("Run", { look: "primary" }),
  );
  const lead = "Say where to get, and Foxhand finds the way. It needs no key.";
  return {
    node: card({ title: "Try a goal", lead }, cardBody(form(submit, fields, progress))),
    focus: () => goal.focus(),
  };
}
